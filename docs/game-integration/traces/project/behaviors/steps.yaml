format: 1
name: steps
variables:
  team.alert: 0
initial: errand
states:
  errand:
    steps:
      - say: "off"
      - point: {at: [1, 0, 0]}
      - set: {team.alert: team.alert + 1}
      - raise: {event: bell, data: {loudness: team.alert * 2}}
    next: rest
    transitions:
      - {to: rest, when: step_failed}
  rest:
    transitions:
      - {to: errand, event: knock, when: event.loudness > 1}
