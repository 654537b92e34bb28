format: 1
name: long_lock_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [10, 1, 9]}
  - {name: Lock, behavior: long_lock, at: [9.5, 1, 1.5], variables: {recovers: true}}
zones:
  red_plate: {from: [2, 1, 2], to: [3, 2, 3], event: red, team: crew}
  green_plate: {from: [16, 1, 2], to: [17, 2, 3], event: green, team: crew}
  blue_plate: {from: [9, 1, 16], to: [10, 2, 17], event: blue, team: crew}
  gold_plate: {from: [2, 1, 12], to: [3, 2, 13], event: gold, team: crew}
  white_plate: {from: [16, 1, 12], to: [17, 2, 13], event: white, team: crew}
chunks:
  - at: [0, 0, 0]
    file: long_lock_twin.chunks/0_0_0-fc4f50b21774362d.chunk
