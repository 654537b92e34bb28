format: 1
name: long_lock
variables: {recovers: false}
initial: idle
states:
  idle:
    transitions:
      - {to: heard_1, event: gold}
      - {to: idle, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
      - {to: idle, event: white}
  heard_1:
    transitions:
      - {to: heard_2, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
      - {to: idle, event: gold}
      - {to: idle, event: white}
  heard_2:
    transitions:
      - {to: heard_3, event: white}
      - {to: idle, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
      - {to: idle, event: gold}
  heard_3:
    transitions:
      - {to: heard_4, event: green}
      - {to: idle, event: red}
      - {to: idle, event: blue}
      - {to: idle, event: gold}
      - {to: idle, event: white}
  heard_4:
    transitions:
      - {to: heard_5, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
      - {to: idle, event: gold}
      - {to: idle, event: white}
  heard_5:
    transitions:
      - {to: heard_6, event: blue}
      - {to: idle, event: red}
      - {to: idle, event: green}
      - {to: idle, event: gold}
      - {to: idle, event: white}
  heard_6:
    transitions:
      - {to: jammed, event: gold}
      - {to: idle, event: red}
      - {to: idle, event: green}
      - {to: idle, event: blue}
      - {to: idle, event: white}
  jammed:
    transitions:
      - {to: idle, when: recovers and time_in_state > 2}
