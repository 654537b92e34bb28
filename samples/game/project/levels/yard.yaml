format: 1
name: yard
kind: voxel
agent: default
materials:
  ground:
    id: 1
    color: "#8f8b7d"
    walkable: true
    cost: 1
  wall:
    id: 3
    color: "#565b66"
    walkable: false
    cost: 1
spawns:
  - name: player
    at: [2.5, 1, 2.5]
    route: stroll
  - name: Wat
    behavior: watchman
    at: [20.5, 1, 13.5]
    facing: 180
    route: round
routes:
  round:
    mode: loop
    waypoints:
      - {at: [20.5, 1, 13.5]}
      - {at: [3.5, 1, 13.5]}
      - {at: [20.5, 1, 2.5]}
  stroll:
    mode: loop
    waypoints:
      - {at: [2.5, 1, 2.5]}
      - {at: [18.5, 1, 12.5]}
      - {at: [5.5, 1, 8.5]}
chunks:
  - at: [0, 0, 0]
    file: yard.chunks/0_0_0-2c94b42da6789618.chunk
