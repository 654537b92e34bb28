format: 1
project: ..
level: yard
seed: 7
ticks: 900
hash: fe71b289167d8c40
solid_bodies: true
navmesh: true
inputs:
  - {tick: 10, walk: player, heading: 135, sneak: true}
  - {tick: 70, throw: player, to: [5.5, 1, 3.5]}
  - {tick: 130, stand: player}
  - {tick: 200, send: Odo, to: [12.5, 1, 5.5]}
  - {tick: 330, attack: player}
  - {tick: 400, set: Odo, variable: health, value: 40}
  - {tick: 450, tell: Odo, event: noise}
  - {tick: 500, send: player, to: [1.5, 1, 14.5]}
transitions:
  - {tick: 71, npc: Odo, from: stroll, to: look}
  - {tick: 124, npc: Odo, from: look, to: stroll}
  - {tick: 292, npc: Odo, from: stroll, to: chase}
  - {tick: 365, npc: Odo, from: chase, to: stroll}
  - {tick: 366, npc: Odo, from: stroll, to: chase}
  - {tick: 437, npc: Odo, from: chase, to: stroll}
  - {tick: 438, npc: Odo, from: stroll, to: chase}
  - {tick: 583, npc: Odo, from: chase, to: stroll}
  - {tick: 584, npc: Odo, from: stroll, to: chase}
  - {tick: 654, npc: Odo, from: chase, to: stroll}
  - {tick: 655, npc: Odo, from: stroll, to: chase}
  - {tick: 722, npc: Odo, from: chase, to: stroll}
  - {tick: 723, npc: Odo, from: stroll, to: chase}
  - {tick: 809, npc: Odo, from: chase, to: stroll}
  - {tick: 810, npc: Odo, from: stroll, to: chase}
