format: 1
name: in_the_yard
note: Every input of a voxel level, and every expectation.
level: yard
seed: 3
seeds: 2
seconds: 8
inputs:
  - {tick: 1, walk: player, heading: 180, sneak: true}
  - {tick: 5, stand: player, sneak: true}
  - {tick: 6, throw: player, to: [3, 1, 3]}
  - {tick: 7, attack: player}
  - {tick: 8, set: Odo, variable: health, value: 50}
  - {tick: 9, tell: Odo, event: dawn}
  - {tick: 10, close: gate}
  - {tick: 11, open: gate}
  - {tick: 12, wall: fence, from: [12, 1, 13], to: [12, 2, 14]}
  - {tick: 13, send: player, to: [12.5, 1, 2.5]}
expect:
  - {npc: Odo, enters: watch, within: 3}
  - {npc: Odo, never_enters: dead, after: 1}
  - {npc: Odo, reaches: porch}
  - {npc: Odo, always: health > 0}
