format: 1
name: jump
kind: platform
agent: jumper
spawns:
  - {name: player, at: [1, 0]}
zones:
  goal: {from: [12, 0], to: [13, 1]}
shapes:
  - {name: ledge1, outline: [[0, -2], [5, -2], [5, 0], [0, 0]]}
  - {name: ledge2, outline: [[9.8, -2], [14.8, -2], [14.8, 0], [9.8, 0]]}
