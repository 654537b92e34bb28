format: 1
name: levers
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [3, 1, 10]}
zones:
  red_lever: {from: [11, 1, 17], to: [11, 2, 17], event: red, team: crew}
  green_lever: {from: [23, 1, 2], to: [23, 2, 2], event: green, team: crew}
  blue_lever: {from: [27, 1, 17], to: [27, 2, 17], event: blue, team: crew}
  goal: {from: [40, 1, 9], to: [41, 2, 10]}
props:
  - {name: red_door, at: [13.5, 2, 10], size: [1, 2, 2], door: {opens_on: red}}
  - {name: green_door, at: [25.5, 2, 10], size: [1, 2, 2], door: {opens_on: green}}
  - {name: blue_door, at: [37.5, 2, 10], size: [1, 2, 2], door: {opens_on: blue}}
chunks:
  - at: [0, 0, 0]
    file: levers.chunks/0_0_0-9f28db7d28c83e9d.chunk
