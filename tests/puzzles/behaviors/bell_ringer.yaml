format: 1
name: bell_ringer
variables: {rung: 0, most: 100}
initial: left
states:
  left:
    transitions:
      - {to: right, event: red}
      - {to: forget, when: time_in_state > 4}
  right:
    transitions:
      - {to: count, event: green}
      - {to: forget, when: time_in_state > 4}
  count:
    enter:
      - set: {rung: "min(rung + 1, most)"}
    criteria: "true"
    next: left
  forget:
    enter:
      - set: {rung: 0}
    criteria: "true"
    next: left
