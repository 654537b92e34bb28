format: 1
name: events
variables:
  caller: {entity: none}
  heard: ""
initial: idle
states:
  idle:
    transitions:
      - {to: busy, when: a}
      - {to: answer, event: bell}
      - {to: answer, event: knock, when: event_sender == player}
  busy:
    criteria: not a
    next: idle
  answer:
    enter:
      - set: {caller: event_sender, heard: event_name}
      - point: {at: event_position}
    transitions:
      - {to: idle}
