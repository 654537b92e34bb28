format: 1
name: rushing_in_ends_badly
note: Straight to the lever and on to the vault, whoever is looking.
level: manor
seed: 1
seeds: 3
seconds: 45
inputs:
  - {tick: 1, send: player, to: [34.25, 1, 9.25]}
  - {tick: 420, send: player, to: [19.25, 4.5, 13.25]}
expect:
  - {npc: Driver, enters: caught}
