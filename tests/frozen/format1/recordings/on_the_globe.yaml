format: 1
project: ..
level: globe
seed: 1
ticks: 40
hash: "73a5fc6ba707ec05"
solid_bodies: true
navmesh: true
inputs:
  - {tick: 1, build: hut, at: [8, -4], facing: 45, length: 2, width: 1.5, height: 2}
  - {tick: 2, send: Ada, to: [7, 1]}
  - {tick: 20, remove: hut}
transitions: []
