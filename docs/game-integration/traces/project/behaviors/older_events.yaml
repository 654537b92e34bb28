format: 1
name: older_events
initial: down
states:
  down:
    transitions:
      - {to: up, event: lift}
  up:
    transitions:
      - {to: jammed, event: lower, when: a}
      - {to: previous, event: lower}
      - {to: jammed, event: kick}
  jammed:
    transitions:
      - {to: down, event: mend}
