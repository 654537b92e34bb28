format: 1
name: castle
kind: voxel
agent: default
materials:
  grass:
    id: 1
    color: "#6fa356"
    walkable: true
    cost: 1
  meadow:
    id: 2
    color: "#7fb05c"
    walkable: true
    cost: 1
  soil:
    id: 3
    color: "#7d5f45"
    walkable: true
    cost: 1
  rock:
    id: 4
    color: "#5f5e66"
    walkable: true
    cost: 1
  water:
    id: 5
    color: "#3d8fc0"
    walkable: false
    cost: 1
  road:
    id: 6
    color: "#cbb286"
    walkable: true
    cost: 1
  cobbles:
    id: 7
    color: "#aaa294"
    walkable: true
    cost: 1
  stone:
    id: 8
    color: "#cfc8b8"
    walkable: true
    cost: 1
  dark_stone:
    id: 9
    color: "#8f8c88"
    walkable: true
    cost: 1
  planks:
    id: 10
    color: "#b3824f"
    walkable: true
    cost: 1
  roof_tiles:
    id: 11
    color: "#b8553d"
    walkable: false
    cost: 1
  slate:
    id: 12
    color: "#466591"
    walkable: false
    cost: 1
  plaster:
    id: 13
    color: "#eee3c8"
    walkable: true
    cost: 1
  leaves:
    id: 14
    color: "#4f9148"
    walkable: false
    cost: 1
  pine:
    id: 15
    color: "#35704c"
    walkable: false
    cost: 1
  timber:
    id: 16
    color: "#6a4a31"
    walkable: false
    cost: 1
  wheat:
    id: 17
    color: "#e0bd56"
    walkable: true
    cost: 2
  banner:
    id: 18
    color: "#c23b3b"
    walkable: false
    cost: 1
  mud:
    id: 19
    color: "#6e5640"
    walkable: true
    cost: 3
  blossom:
    id: 20
    color: "#e3a5b5"
    walkable: false
    cost: 1
spawns:
  - name: player
    agent: runner
    team: intruders
    at: [-3.5, 1, 48.5]
    facing: 60
    route: break_in
    variables:
      health: 200
  - name: Aldric
    behavior: guard
    team: garrison
    at: [12.5, 1, -15.5]
    facing: 270
    route: courtyard
  - name: Berta
    behavior: guard
    team: garrison
    at: [-19.5, 8, 4.5]
    facing: 270
    route: wall_walk
  - name: Cuthbert
    behavior: guard
    team: garrison
    at: [30.5, 1, 40.5]
    facing: 0
    route: village
  - name: Wren
    behavior: thief
    team: thieves
    at: [-14.5, 1, 8.5]
    facing: 90
    route: lurk
  - name: Maud
    behavior: villager
    team: village
    at: [-20.5, 1, 41.5]
    facing: 0
routes:
  lurk:
    mode: back_and_forth
    waypoints:
      - {at: [-14.5, 1, 8.5], wait: 6, face: 0}
      - {at: [-14.5, 1, -13.5], wait: 14, face: 0}
  courtyard:
    mode: loop
    waypoints:
      - {at: [12.5, 1, 5.5]}
      - {at: [0.5, 1, 11.5], wait: 2, face: 270}
      - {at: [-11.5, 1, 5.5]}
      - {at: [-11.5, 1, -16.5]}
      - {at: [12.5, 1, -17.5]}
  wall_walk:
    mode: loop
    waypoints:
      - {at: [-19.5, 8, 16.5]}
      - {at: [0.5, 8, 19.5], wait: 2, face: 270}
      - {at: [20.5, 8, 16.5]}
      - {at: [20.5, 8, -19.5]}
      - {at: [-19.5, 8, -19.5]}
  village:
    mode: back_and_forth
    waypoints:
      - {at: [40.5, 1, 38.5], wait: 4, face: 90}
      - {at: [9.5, 1, 41.5], wait: 2, face: 180}
  break_in:
    mode: loop
    waypoints:
      - {at: [0.5, 1, 24.5]}
      - {at: [5.5, 1, 9.5], wait: 4}
      - {at: [0.5, 1, -8.5], wait: 1}
      - {at: [-14.5, 1, -11.5], wait: 2}
      - {at: [-4.5, 1, 10.5]}
      - {at: [-23.5, 1, 48.5], wait: 12}
zones:
  field:
    from: [-33, 1, 37]
    to: [-14, 3, 46]
props:
  - name: crate
    at: [12, 2, 35]
    size: [2, 2, 2]
    rotation: [0, 0, 0]
    color: "#b3824f"
    blocks: [movement, sight, sound]
  - name: long_crate
    at: [15.5, 1.75, 35]
    size: [3, 1.5, 1.5]
    rotation: [0, 30, 0]
    color: "#9c6f42"
    blocks: [movement, sight, sound]
  - name: hedge
    at: [-9, 2.25, 35.5]
    size: [5, 2.5, 1.5]
    rotation: [0, 0, 0]
    color: "#3f7d45"
    blocks: [sight]
links:
  ladder:
    kind: ladder
    from: [-17.5, 1, -12.5]
    to: [-18.5, 8, -12.5]
chunks:
  - at: [-1, -1, -1]
    file: castle.chunks/-1_-1_-1-21ac77d4c818b47a.chunk

  - at: [-1, 0, -1]
    file: castle.chunks/-1_0_-1-273e30131aa04aee.chunk

  - at: [0, -1, -1]
    file: castle.chunks/0_-1_-1-35f0197e437eca76.chunk

  - at: [0, 0, -1]
    file: castle.chunks/0_0_-1-db4c22c5268baeab.chunk

  - at: [-1, -1, 0]
    file: castle.chunks/-1_-1_0-feb496223ed9e94c.chunk

  - at: [-1, 0, 0]
    file: castle.chunks/-1_0_0-9a16fcf38262f2e3.chunk

  - at: [0, -1, 0]
    file: castle.chunks/0_-1_0-b173d5187131e52e.chunk

  - at: [0, 0, 0]
    file: castle.chunks/0_0_0-5ddb8fce19922a6e.chunk

