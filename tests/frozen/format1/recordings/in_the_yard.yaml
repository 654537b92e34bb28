format: 1
project: ..
level: yard
seed: 3
ticks: 160
hash: f6d2f6055d00aac2
solid_bodies: true
navmesh: true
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
transitions: []
