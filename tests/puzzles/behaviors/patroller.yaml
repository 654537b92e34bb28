format: 1
name: patroller
variables: {sight: 8}
initial: patrol
states:
  patrol:
    execute:
      - follow_route: {}
    transitions:
      - {to: alarmed, when: "can_see(player, sight, 360)"}
  alarmed: {final: true}
