format: 1
name: sleeper
variables: {ears: 8}
initial: asleep
states:
  asleep:
    transitions:
      - {to: awake, when: "can_hear(player, ears)"}
  awake: {final: true}
