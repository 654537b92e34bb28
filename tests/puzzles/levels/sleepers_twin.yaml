format: 1
name: sleepers_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [2, 1, 4.5]}
  - {name: Sleeper1, behavior: sleeper, team: guards, at: [13, 1, 3]}
  - {name: Sleeper2, behavior: sleeper, team: guards, at: [22, 1, 6]}
  - {name: Sleeper3, behavior: sleeper, team: guards, at: [31, 1, 3], variables: {ears: 40}}
zones:
  goal: {from: [41, 1, 1], to: [42, 2, 7]}
chunks:
  - at: [0, 0, 0]
    file: sleepers_twin.chunks/0_0_0-cd992a608fa2059e.chunk
