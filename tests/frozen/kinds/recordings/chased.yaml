format: 1
project: ..
level: cave
seed: 1
ticks: 420
hash: "4a116ff2b3ccb82e"
solid_bodies: true
navmesh: true
inputs:
  - {tick: 30, hold: player, run: left, jump: true}
  - {tick: 50, hold: player}
transitions:
  - {tick: 170, npc: Imp, from: hunt, to: gloat}
