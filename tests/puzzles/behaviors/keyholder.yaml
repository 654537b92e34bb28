format: 1
name: keyholder
variables: {health: 100}
global:
  transitions:
    - {to: down, when: health <= 0}
initial: patrol
states:
  patrol:
    execute:
      - follow_route: {}
    transitions:
      - {to: alarmed, when: "can_see(player, 8, 120)"}
  alarmed: {final: true}
  down: {final: true}
