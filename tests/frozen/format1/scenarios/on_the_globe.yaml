format: 1
name: on_the_globe
level: globe
seed: 1
seconds: 2
inputs:
  - {tick: 1, build: hut, at: [8, -4], facing: 45, length: 2, width: 1.5, height: 2}
  - {tick: 2, send: Ada, to: [7, 1]}
  - {tick: 20, remove: hut}
expect:
  - {npc: Ada, never_enters: dead}
