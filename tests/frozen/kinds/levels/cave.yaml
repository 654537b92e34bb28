format: 1
name: cave
kind: platform
agent: jumper
spawns:
  - {name: player, at: [20, 7]}
  - {name: Imp, behavior: chaser, at: [22, 0]}
shapes:
  - name: rock
    outline: [[-1, -1], [25, -1], [25, 14], [-1, 14]]
    holes:
      - [[0, 0], [24, 0], [24, 6], [10, 6], [10, 7], [24, 7], [24, 13], [0, 13]]
  - {name: steps, kind: ladder, outline: [[2, 0], [3, 0], [3, 5], [2, 5]]}
  - {name: plank, kind: platform, outline: [[4, 5.75], [7, 5.75], [7, 6], [4, 6]]}
  - {name: thorns, kind: hazard, outline: [[14, 0], [16, 0], [15, 1]]}
