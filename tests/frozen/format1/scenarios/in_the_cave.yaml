format: 1
name: in_the_cave
level: cave
seed: 1
seconds: 2
inputs:
  - {tick: 1, hold: Imp, run: right, climb: up, jump: true}
  - {tick: 20, send: Imp, to: [3, 0]}
expect:
  - {npc: Imp, never_enters: dead}
