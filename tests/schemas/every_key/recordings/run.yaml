format: 1
project: ..
level: cave
seed: 3
ticks: 40
hash: "0123456789abcdef"
solid_bodies: true
navmesh: true
side_view: true
inputs:
  - {tick: 1, send: Imp, to: [3, 0]}
transitions_from: 2
transitions:
  - {tick: 21, npc: Imp, from: watch, to: rest}
