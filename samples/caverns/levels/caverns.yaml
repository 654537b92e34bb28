format: 1
name: caverns
kind: platform
agent: jumper
spawns:
  - {name: player, at: [51, 14], facing: 180}
  - {name: Hunter, behavior: chaser, at: [42, 0]}
  - {name: Oaf, behavior: chaser, agent: dim_jumper, at: [39, 0]}
  - {name: Bat, behavior: chaser, agent: bat, at: [53, 8], facing: 180}
  - {name: Miner, behavior: miner, at: [3, 0], route: rounds}
routes:
  rounds:
    mode: back_and_forth
    waypoints:
      - {at: [3, 0], wait: 1}
      - {at: [2, 9], wait: 2}
      - {at: [21, 13], wait: 2}
zones:
  gallery: {from: [37, 14], to: [55, 18]}
  dead_end: {from: [50, 4], to: [55, 8]}
shapes:
  - name: dark
    kind: backdrop
    outline: [[-1, -3], [57, -3], [57, 28], [-1, 28]]
    color: "#2b2d36"
  - name: ladder
    kind: ladder
    outline: [[7, 0], [8, 0], [8, 9], [7, 9]]
  - name: spikes
    kind: hazard
    outline: [[14, -2], [17.5, -2], [17, -0.8], [16.6, -1.7], [16.2, -0.8], [15.75, -1.7], [15.3, -0.8], [14.9, -1.7], [14.5, -0.8]]
  - name: rock
    outline: [[-3, -5], [59, -5], [59, 30], [-3, 30]]
    holes:
      - [[0, 0], [14, 0], [14, -2], [17.5, -2], [17.5, 0], [26, 0], [30, 2], [35, 2], [37, 0], [46, 0], [46, 2.5], [50, 2.5], [50, 4.5], [56, 4.5],
         [56, 11], [44, 10], [38, 11], [36, 14], [56, 14], [56, 22], [52, 25], [44, 24], [41, 20], [39, 25], [24, 27], [20, 22], [17, 26], [6, 26],
         [0, 21], [0, 9], [7, 9], [6.5, 7.5], [0, 5.5]]
    image: images/rock.png
  - name: island
    outline: [[17, 13], [18, 11], [20, 10.5], [21, 8.5], [22.5, 10.8], [24, 11.5], [25, 13]]
    image: images/rock.png
  - name: low_plank
    kind: platform
    outline: [[10, 10.75], [14, 10.75], [14, 11], [10, 11]]
  - name: high_plank
    kind: platform
    outline: [[28.5, 13.25], [32.5, 13.25], [32.5, 13.5], [28.5, 13.5]]
