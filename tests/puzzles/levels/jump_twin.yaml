format: 1
name: jump_twin
kind: platform
agent: jumper
spawns:
  - {name: player, at: [1, 0]}
zones:
  goal: {from: [14, 0], to: [15, 1]}
shapes:
  - {name: ledge1, outline: [[0, -2], [5, -2], [5, 0], [0, 0]]}
  - {name: ledge2, outline: [[11, -2], [16, -2], [16, 0], [11, 0]]}
