format: 1
name: manor
kind: voxel
agent: person
voxel_size: 0.5
materials:
  stone:
    id: 1
    color: "#a9a59c"
    walkable: false
    cost: 1
  grass:
    id: 2
    color: "#5f9448"
    walkable: true
    cost: 1
  parquet:
    id: 3
    color: "#7d5a3e"
    walkable: true
    cost: 1
  earth:
    id: 4
    color: "#6b4f38"
    walkable: true
    cost: 1
  water:
    id: 5
    color: "#4f9fd1"
    walkable: false
    cost: 1
  lawn:
    id: 6
    color: "#6aa352"
    walkable: true
    cost: 1
  gravel:
    id: 7
    color: "#c9bd9f"
    walkable: true
    cost: 1
  road:
    id: 8
    color: "#4a4d55"
    walkable: true
    cost: 1
  paving:
    id: 9
    color: "#b9b4a6"
    walkable: true
    cost: 1
  tiles:
    id: 10
    color: "#d9d6cc"
    walkable: true
    cost: 1
  dark_tiles:
    id: 11
    color: "#7d8791"
    walkable: true
    cost: 1
  carpet:
    id: 12
    color: "#3b5f86"
    walkable: true
    cost: 1
  steel:
    id: 13
    color: "#6d7784"
    walkable: true
    cost: 1
  brick:
    id: 14
    color: "#b5624a"
    walkable: false
    cost: 1
  plaster:
    id: 15
    color: "#ebe0c8"
    walkable: false
    cost: 1
  trim:
    id: 16
    color: "#f7f3e8"
    walkable: false
    cost: 1
  slate:
    id: 17
    color: "#46566e"
    walkable: false
    cost: 1
  slate_edge:
    id: 18
    color: "#394760"
    walkable: false
    cost: 1
  hedge:
    id: 19
    color: "#2f6b3a"
    walkable: false
    cost: 1
  leaves:
    id: 20
    color: "#3f8442"
    walkable: false
    cost: 1
  blossom:
    id: 21
    color: "#e7a1b8"
    walkable: true
    cost: 1
  trunk:
    id: 22
    color: "#5d432c"
    walkable: false
    cost: 1
  flowers:
    id: 23
    color: "#e8c547"
    walkable: true
    cost: 1
spawns:
  - name: player
    agent: thief
    team: crew
    at: [5, 1, 38.5]
    facing: 90
  - name: Driver
    behavior: driver
    team: crew
    at: [7.2, 1, 40.5]
    facing: 90
  - name: Ash
    behavior: guard
    team: guards
    at: [24, 1, 26.5]
    facing: 0
    route: front
    variables:
      post: [5, 1, 35]
  - name: Bo
    behavior: guard
    team: guards
    at: [24, 1, 20]
    facing: 90
    route: downstairs
    variables:
      post: [10.5, 1, 26]
  - name: Cy
    behavior: guard
    team: guards
    at: [20, 4.5, 13.5]
    facing: 0
    route: upstairs
    variables:
      post: [22, 4.5, 19.5]
  - name: Dee
    behavior: guard
    team: guards
    at: [38, 1, 5.5]
    facing: 180
    route: back
    variables:
      post: [24, 1, 35]
  - name: Drone
    behavior: drone
    agent: drone
    team: guards
    at: [40, 2.5, 19.5]
    facing: 180
    route: windows
  - name: Eve
    behavior: guest
    team: guests
    at: [38.5, 1, 34]
    facing: 0
  - name: Finn
    behavior: guest
    team: guests
    at: [44, 1, 30]
    facing: 180
  - name: Gil
    behavior: guest
    team: guests
    at: [36, 1, 32]
    facing: 0
  - name: Lookout
    behavior: lookout
    team: crew
    at: [15, 1, 41.5]
    facing: 90
  - name: Hobbs
    behavior: butler
    team: household
    at: [18.75, 1, 21.25]
    facing: 140
  - name: Ivy
    behavior: pianist
    team: household
    at: [30.25, 1, 18]
    facing: 90
  - name: Colonel
    behavior: colonel
    team: household
    at: [33.75, 4.5, 11]
    facing: 180
routes:
  front:
    mode: loop
    waypoints:
      - {at: [37, 1, 26.5], wait: 2, face: 270}
      - {at: [24, 1, 26.5]}
      - {at: [24, 1, 35], wait: 2, face: 270}
      - {at: [24, 1, 26.5]}
      - {at: [11, 1, 26.5], wait: 2, face: 90}
      - {at: [24, 1, 26.5]}
  downstairs:
    mode: loop
    waypoints:
      - {at: [24, 1, 13.25], wait: 1}
      - {at: [33.75, 1, 14], wait: 2, face: 90}
      - {at: [33.75, 1, 19.5]}
      - {at: [24, 1, 19.5], wait: 2, face: 270}
      - {at: [14.25, 1, 19]}
      - {at: [14.25, 1, 13.25], wait: 2, face: 90}
  upstairs:
    mode: loop
    waypoints:
      - {at: [20, 4.5, 13.25], wait: 3, face: 180}
      - {at: [30, 4.5, 14.5], wait: 1}
      - {at: [33.75, 4.5, 20], wait: 3, face: 270}
      - {at: [24, 4.5, 20], wait: 2, face: 180}
      - {at: [24, 4.5, 14]}
  back:
    mode: loop
    waypoints:
      - {at: [10, 1, 5.5], wait: 2, face: 270}
      - {at: [38, 1, 5.5], wait: 1}
      - {at: [38, 1, 14], wait: 2, face: 270}
      - {at: [38, 1, 5.5]}
  windows:
    mode: loop
    waypoints:
      - {at: [40, 2.5, 19.5], wait: 1}
      - {at: [32, 2.5, 19.5]}
      - {at: [16, 2.5, 19.5]}
      - {at: [8.5, 2.75, 19.5], wait: 1}
      - {at: [20.5, 6.5, 22], wait: 1}
      - {at: [20.5, 6, 15]}
      - {at: [33, 6, 13]}
      - {at: [40, 6, 13]}
zones:
  lever:
    from: [34, 1, 8]
    to: [35, 2, 9]
    event: unlock
    team: crew
  vault:
    from: [13, 4, 9]
    to: [15, 6, 16]
    event: looted
    team: crew
  van:
    from: [6, 1, 39]
    to: [7, 2, 41]
    event: at_van
    team: crew
  silver:
    from: [15, 1, 20]
    to: [16, 2, 20]
    event: took_silver
    team: crew
  violin:
    from: [29, 1, 22]
    to: [29, 2, 22]
    event: took_violin
    team: crew
  letters:
    from: [32, 4, 11]
    to: [33, 6, 12]
    event: took_letters
    team: crew
  necklace:
    from: [39, 1, 31]
    to: [39, 2, 32]
    event: took_necklace
    team: crew
  fuse:
    from: [44, 1, 8]
    to: [46, 2, 9]
    event: power_cut
    team: crew
  salon:
    from: [29, 1, 16]
    to: [34, 3, 22]
  dining_room:
    from: [13, 1, 16]
    to: [18, 3, 22]
  study:
    from: [29, 4, 9]
    to: [34, 6, 16]
  case_lock:
    from: [28, 1, 21]
    to: [30, 2, 23]
  kettle:
    from: [17, 1, 9]
    to: [18, 2, 9]
    event: kettle_on
    team: crew
  gate_bell:
    from: [26, 1, 37]
    to: [26, 2, 38]
    event: bell_rings
    team: crew
places:
  kitchen: {at: [14.5, 1, 12], tags: [room]}
  stair_hall: {at: [24, 1, 13], tags: [room]}
  library: {at: [33.5, 1, 12], tags: [room]}
  dining_room: {at: [16, 1, 19], tags: [room]}
  entrance_hall: {at: [24, 1, 20], tags: [room]}
  salon: {at: [32, 1, 19.5], tags: [room]}
  landing: {at: [23, 4.5, 13.5], tags: [room]}
  study: {at: [30, 4.5, 14], tags: [room]}
  terrace: {at: [22, 4.5, 20.5], tags: [room]}
  front_lawn: {at: [16, 1, 27], tags: [room]}
  fountain: {at: [37, 1, 32], tags: [room]}
  back_path: {at: [24, 1, 5.5], tags: [room]}
  west_path: {at: [10, 1, 16], tags: [room]}
  east_path: {at: [38, 1, 13], tags: [room]}
  vault: {at: [15.5, 4.5, 13.25]}
  doormat: {at: [24, 1, 22]}
  gate: {at: [24, 1, 38]}
  sideboard: {at: [18.75, 1, 21.25]}
  keyboard: {at: [30.25, 1, 17.75]}
  audience: {at: [30.25, 1, 21]}
props:
  - name: kitchen_counter
    at: [16.5, 1.55, 12]
    size: [1, 1.1, 3]
    rotation: [0, 0, 0]
    color: "#8a9199"
    blocks: [movement, sight, sound]
  - name: stove
    at: [18.5, 1.55, 9]
    size: [2, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#33363c"
    blocks: [movement, sight, sound]
  - name: dining_table
    at: [16, 1.5, 21.5]
    size: [4, 1, 1.2]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: dresser
    at: [17.5, 2, 16.4]
    size: [3, 2, 0.8]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: hall_statue
    at: [21, 2.1, 22.5]
    size: [1, 2.2, 1]
    rotation: [0, 0, 0]
    color: "#e9e6df"
    blocks: [movement, sight, sound]
  - name: hall_clock
    at: [27.5, 2.1, 16.5]
    size: [1, 2.2, 1]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: hall_chest
    at: [26.5, 1.55, 22.8]
    size: [2, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: sofa
    at: [32.5, 1.55, 22]
    size: [3, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#8a3d4a"
    blocks: [movement, sight, sound]
  - name: piano
    at: [30, 1.6, 16.7]
    size: [3, 1.2, 1.4]
    rotation: [0, 0, 0]
    color: "#22242a"
    blocks: [movement, sight, sound]
  - name: shelves
    at: [31.5, 2.2, 11.5]
    size: [0.8, 2.4, 3.5]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: desk
    at: [32, 5.05, 12]
    size: [1.2, 1.1, 2.4]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: landing_chest
    at: [21, 5.05, 15.8]
    size: [2, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
  - name: screen
    at: [26.2, 5.6, 15]
    size: [0.4, 2.2, 2]
    rotation: [0, 0, 0]
    color: "#a3623f"
    blocks: [movement, sight, sound]
  - name: planter1
    at: [16, 5.05, 20]
    size: [2, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#3f8442"
    blocks: [movement, sight, sound]
  - name: planter2
    at: [28, 5.05, 21]
    size: [2, 1.1, 1]
    rotation: [0, 0, 0]
    color: "#3f8442"
    blocks: [movement, sight, sound]
  - name: crate1
    at: [18, 1.6, 7.2]
    size: [1.2, 1.2, 1.2]
    rotation: [0, 0, 0]
    color: "#b3824f"
    blocks: [movement, sight, sound]
  - name: crate3
    at: [19.5, 1.55, 25]
    size: [1.1, 1.1, 1.1]
    rotation: [0, 0, 0]
    color: "#b3824f"
    blocks: [movement, sight, sound]
  - name: van
    at: [10, 2, 40.5]
    size: [4, 2, 2]
    rotation: [0, 0, 0]
    color: "#e9edf2"
    blocks: [movement, sight, sound]
  - name: van_cab
    at: [12.6, 1.7, 40.5]
    size: [1.2, 1.4, 2]
    rotation: [0, 0, 0]
    color: "#35608f"
    blocks: [movement, sight, sound]
  - name: bench
    at: [41.5, 1.25, 28.3]
    size: [2.4, 0.5, 0.6]
    rotation: [0, 0, 0]
    color: "#6a4a31"
    blocks: [movement, sight, sound]
    places:
      seat: {at: [0, -0.25, 0.8], facing: -90, tags: [seat]}
  - name: fuse_box
    at: [45.5, 2, 8.7]
    size: [1.2, 1.4, 0.4]
    rotation: [0, 0, 0]
    color: "#d8442f"
    blocks: [movement, sight, sound]
  - name: lever
    at: [35.1, 1.8, 9]
    size: [0.5, 1.6, 0.7]
    rotation: [0, 0, 0]
    color: "#f0c030"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: time_lock_runs
  - name: vault_door
    at: [18.25, 5.75, 13.25]
    size: [0.5, 2.5, 1.5]
    rotation: [0, 0, 0]
    color: "#c9ced6"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: vault_opens
  - name: gold1
    at: [14, 4.8, 10]
    size: [1.2, 0.6, 0.8]
    rotation: [0, 0, 0]
    color: "#f5c542"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: looted
  - name: gold2
    at: [14, 4.9, 15.5]
    size: [1.2, 0.8, 0.8]
    rotation: [0, 0, 0]
    color: "#f5c542"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: looted
  - name: gold3
    at: [13.6, 5, 12.75]
    size: [0.8, 1, 1.2]
    rotation: [0, 0, 0]
    color: "#f5c542"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: looted
  - name: silver
    at: [16, 2.2, 21.3]
    size: [1, 0.4, 0.5]
    rotation: [0, 0, 0]
    color: "#e6ecf2"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: took_silver
  - name: violin
    at: [29.2, 1.3, 22.8]
    size: [1, 0.6, 0.4]
    rotation: [0, 0, 0]
    color: "#e08a2c"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: took_violin
  - name: letters
    at: [32, 5.7, 12]
    size: [0.6, 0.2, 0.8]
    rotation: [0, 0, 0]
    color: "#fff6dc"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: took_letters
  - name: necklace
    at: [40.25, 1.65, 32]
    size: [0.4, 0.3, 0.6]
    rotation: [0, 0, 0]
    color: "#ff5fd0"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: took_necklace
  - name: crate2
    at: [37, 1.55, 16]
    size: [1.1, 1.1, 1.1]
    rotation: [0, 20, 0]
    color: "#b3824f"
    blocks: [movement, sight, sound]
  - name: front_door
    at: [24, 2.25, 23.75]
    size: [2, 2.5, 0.3]
    rotation: [0, 0, 0]
    color: "#7a4a2b"
    blocks: [movement, sight, sound]
    door:
      open: false
      opens_on: front_door_opens
      closes_on: front_door_closes
      admits: [guards, household]
  - name: bush1
    at: [5, 1.95, 31]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: bush2
    at: [4.5, 1.95, 10]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: bush3
    at: [11, 1.95, 2.8]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: bush4
    at: [23.5, 1.95, 3]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: bush5
    at: [44, 1.95, 21]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: bush6
    at: [34, 1.95, 24.8]
    size: [2, 1.9, 1.6]
    rotation: [0, 0, 0]
    color: "#2f7a44"
    blocks: [sight]
  - name: curtain1
    at: [13.1, 2.2, 9.1]
    size: [1.2, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: curtain2
    at: [29.2, 2.2, 9.1]
    size: [1.4, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: curtain3
    at: [34.9, 2.2, 22.9]
    size: [1.2, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: curtain4
    at: [13.1, 2.2, 22.9]
    size: [1.2, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: curtain5
    at: [19.1, 5.7, 16.4]
    size: [1.2, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: curtain6
    at: [34.9, 5.7, 9.1]
    size: [1.2, 2.4, 1.2]
    rotation: [0, 0, 0]
    color: "#7b4fa0"
    blocks: [sight]
  - name: kettle
    at: [18.2, 2.3, 9.1]
    size: [0.4, 0.4, 0.4]
    rotation: [0, 0, 0]
    color: "#d98a4a"
    blocks: [movement, sight, sound]
  - name: violin_case
    at: [29.2, 1.5, 22.8]
    size: [1.4, 1, 1.4]
    rotation: [0, 0, 0]
    color: "#bfe6f5"
    blocks: [movement]
    door:
      open: false
      opens_on: took_violin
  - name: bell
    at: [26.4, 2.2, 37.65]
    size: [0.5, 0.5, 0.3]
    rotation: [0, 0, 0]
    color: "#f0c030"
    blocks: [movement, sight, sound]
chunks:
  - at: [0, 0, 0]
    file: manor.chunks/0_0_0-e5d4c26d0903a25b.chunk

  - at: [1, 0, 0]
    file: manor.chunks/1_0_0-0b4008eff2130c1c.chunk

  - at: [0, 0, 1]
    file: manor.chunks/0_0_1-b53d0ce76c6fdf6d.chunk

  - at: [1, 0, 1]
    file: manor.chunks/1_0_1-b77beebb4acd9ac8.chunk

