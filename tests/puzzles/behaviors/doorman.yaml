format: 1
name: doorman
variables: {curious: true}
global:
  transitions:
    - {to: alarmed, when: "can_see(player, 3.5, 360)"}
initial: post
states:
  post:
    execute:
      - follow_route: {}
    transitions:
      - {to: lured, event: noise, when: curious}
  lured:
    steps:
      - investigate: {target: event_position, look: 1}
    transitions:
      - {to: post, when: step_failed}
    next: post
  alarmed: {final: true}
