# It is only read: no one level takes all of these inputs.
format: 1
name: all_inputs
note: Every kind of input and expectation.
level: cave
seed: 3
seeds: 2
seconds: 4
inputs:
  - {tick: 1, send: Imp, to: [3, 0]}
  - {tick: 1, walk: Imp, heading: 180, sneak: true}
  - {tick: 1, stand: Imp, sneak: true}
  - {tick: 1, throw: Imp, to: [3, 1, 3]}
  - {tick: 1, attack: Imp}
  - {tick: 1, set: Imp, variable: health, value: 5}
  - {tick: 1, tell: Imp, event: dawn, data: {brightness: 2}}
  - {tick: 1, hold: Imp, run: left, climb: up, jump: true}
  - {tick: 1, open: gate}
  - {tick: 1, close: gate}
  - {tick: 1, wall: fence, from: [1, 1, 1], to: [1, 2, 3]}
  - {tick: 1, build: hut, at: [8, 1], facing: 45, length: 2, width: 2, height: 2}
  - {tick: 1, remove: hut}
expect:
  - {npc: Imp, enters: watch, after: 0, within: 3}
  - {npc: Imp, never_enters: dead}
  - {npc: Imp, reaches: exit}
  - {npc: Imp, always: health > 0}
  - {any: deep, enters: rest}
  - {all: npcs, never_seen_by: Imp}
  - {npc: Imp, eventually: health > 0}
  - {npc: Imp, leaves: watch, within: 2}
  - {npc: Imp, never_stuck: 3}
  - {npc: Imp, never_flickers: true}
  - {npc: Imp, never_trapped: true}
