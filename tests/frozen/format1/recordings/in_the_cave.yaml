format: 1
project: ..
level: cave
seed: 1
ticks: 40
hash: "0d087c32248c053f"
solid_bodies: true
navmesh: true
side_view: true
inputs:
  - {tick: 1, hold: Imp, run: right, climb: up, jump: true}
  - {tick: 20, send: Imp, to: [3, 0]}
transitions: []
