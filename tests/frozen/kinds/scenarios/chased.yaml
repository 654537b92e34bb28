format: 1
name: chased
level: cave
seed: 1
seconds: 14
inputs:
  - {tick: 30, hold: player, run: left, jump: true}
  - {tick: 50, hold: player}
expect:
  - {npc: Imp, enters: gloat}
