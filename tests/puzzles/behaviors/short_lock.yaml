format: 1
name: short_lock
variables: {recovers: false}
initial: idle
states:
  idle:
    transitions:
      - {to: heard_1, event: green}
      - {to: idle, event: red}
      - {to: idle, event: blue}
  heard_1:
    transitions:
      - {to: heard_2, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
  heard_2:
    transitions:
      - {to: jammed, event: blue}
      - {to: idle, event: red}
      - {to: idle, event: green}
  jammed:
    transitions:
      - {to: idle, when: recovers and time_in_state > 2}
