format: 1
name: driver
global:
  note: Its state is the player's next task, and the map shows that under its name.
parallel: true
states:
  task:
    initial: pull_the_library_lever
    states:
      pull_the_library_lever:
        transitions:
          - {to: rob_the_vault_upstairs, event: unlock}
          - {to: caught, when: health_of(player) <= 0}
      rob_the_vault_upstairs:
        transitions:
          - {to: get_back_to_the_van, event: looted}
          - {to: caught, when: health_of(player) <= 0}
      get_back_to_the_van:
        transitions:
          - {to: won, when: "in_zone('van', player)"}
          - {to: caught, when: health_of(player) <= 0}
      won: {final: true}
      caught: {final: true}

  record:
    initial: unseen
    states:
      unseen:
        transitions:
          - {to: seen, event: shouting}
      seen: {final: true}
