format: 1
name: bells_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [10, 1, 15]}
  - {name: Ringer, behavior: bell_ringer, at: [9.5, 1, 1.5], variables: {most: 3}}
zones:
  red_bell: {from: [4, 1, 9], to: [4, 2, 9], event: red, team: crew}
  green_bell: {from: [14, 1, 9], to: [14, 2, 9], event: green, team: crew}
chunks:
  - at: [0, 0, 0]
    file: bells_twin.chunks/0_0_0-fc4f50b21774362d.chunk
