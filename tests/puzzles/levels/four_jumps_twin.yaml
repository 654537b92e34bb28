format: 1
name: four_jumps_twin
kind: platform
agent: jumper
spawns:
  - {name: player, at: [1, 0]}
zones:
  goal: {from: [43, 0], to: [44, 1]}
shapes:
  - {name: ledge1, outline: [[0, -2], [5, -2], [5, 0], [0, 0]]}
  - {name: ledge2, outline: [[9.8, -2], [14.8, -2], [14.8, 0], [9.8, 0]]}
  - {name: ledge3, outline: [[19.6, -2], [24.6, -2], [24.6, 0], [19.6, 0]]}
  - {name: ledge4, outline: [[29.4, -2], [34.4, -2], [34.4, 0], [29.4, 0]]}
  - {name: ledge5, outline: [[40.4, -2], [45.4, -2], [45.4, 0], [40.4, 0]]}
