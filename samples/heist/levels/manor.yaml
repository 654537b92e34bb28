format: 1
name: manor
kind: voxel
agent: person
voxel_size: 0.5
materials:
  grass: {id: 1, color: "#5f9448", walkable: true, cost: 1}
  lawn: {id: 2, color: "#6aa352", walkable: true, cost: 1}
  gravel: {id: 3, color: "#c9bd9f", walkable: true, cost: 1}
  road: {id: 4, color: "#4a4d55", walkable: true, cost: 1}
  earth: {id: 5, color: "#6b4f38", walkable: true, cost: 1}
  stone: {id: 6, color: "#a9a59c", walkable: false, cost: 1}
  brick: {id: 7, color: "#b5624a", walkable: false, cost: 1}
  plaster: {id: 8, color: "#ebe0c8", walkable: false, cost: 1}
  slate: {id: 9, color: "#46566e", walkable: false, cost: 1}
  slate_edge: {id: 10, color: "#394760", walkable: false, cost: 1}
  parquet: {id: 11, color: "#b98a55", walkable: true, cost: 1}
  tiles: {id: 12, color: "#d9d6cc", walkable: true, cost: 1}
  dark_tiles: {id: 13, color: "#7d8791", walkable: true, cost: 1}
  carpet: {id: 14, color: "#8f2f3a", walkable: true, cost: 1}
  steel: {id: 15, color: "#6d7784", walkable: true, cost: 1}
  hedge: {id: 16, color: "#2f6b3a", walkable: false, cost: 1}
  leaves: {id: 17, color: "#3f8442", walkable: false, cost: 1}
  blossom: {id: 18, color: "#e7a1b8", walkable: false, cost: 1}
  trunk: {id: 19, color: "#5d432c", walkable: false, cost: 1}
  water: {id: 20, color: "#4f9fd1", walkable: false, cost: 1}
  flowers: {id: 21, color: "#e8c547", walkable: false, cost: 1}
  paving: {id: 22, color: "#b9b4a6", walkable: true, cost: 1}
  trim: {id: 23, color: "#f7f3e8", walkable: false, cost: 1}
spawns:
  - {name: player, agent: thief, team: crew, at: [6.5, 1, 39.5], facing: 90}
  - {name: Driver, behavior: driver, team: crew, at: [9.5, 1, 38.5], facing: 90}
  - {name: Ash, behavior: guard, team: guards, at: [24, 1, 26.5], route: front}
  - {name: Bo, behavior: guard, team: guards, at: [24, 1, 20], facing: 90, route: downstairs}
  - {name: Cy, behavior: guard, team: guards, at: [20, 4.5, 13.5], route: upstairs}
  - {name: Dee, behavior: guard, team: guards, at: [38, 1, 5.5], facing: 180, route: back}
  - {name: Drone, behavior: drone, agent: drone, team: guards, at: [40, 2.5, 19.5], facing: 180, route: windows}
  - {name: Eve, behavior: guest, team: guests, at: [38.5, 1, 34], facing: 0}
  - {name: Finn, behavior: guest, team: guests, at: [44, 1, 30], facing: 180}
  - {name: Gil, behavior: guest, team: guests, at: [36, 1, 32], facing: 0}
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
  lever: {from: [34, 1, 8], to: [35, 2, 9], event: unlock, team: crew}
  vault: {from: [13, 4, 9], to: [16, 6, 16], event: looted, team: crew}
  van: {from: [7, 1, 38], to: [13, 2, 42]}
  salon: {from: [29, 1, 16], to: [34, 3, 22]}
  dining_room: {from: [13, 1, 16], to: [18, 3, 22]}
  study: {from: [29, 4, 9], to: [34, 6, 16]}
places:
  kitchen: {at: [14.5, 1, 12], tags: [room]}
  stair_hall: {at: [24, 1, 13], tags: [room]}
  library: {at: [33.5, 1, 12], tags: [room]}
  dining_room: {at: [16, 1, 19], tags: [room]}
  entrance_hall: {at: [24, 1, 20], tags: [room]}
  salon: {at: [32, 1, 19.5], tags: [room]}
  landing: {at: [23, 4.5, 13.5], tags: [room]}
  study: {at: [30, 4.5, 13], tags: [room]}
  terrace: {at: [22, 4.5, 20.5], tags: [room]}
  front_lawn: {at: [16, 1, 27], tags: [room]}
  fountain: {at: [37, 1, 32], tags: [room]}
  back_path: {at: [24, 1, 5.5], tags: [room]}
  west_path: {at: [10, 1, 16], tags: [room]}
  east_path: {at: [38, 1, 13], tags: [room]}
props:
  - {name: kitchen_counter, at: [16.5, 1.55, 12], size: [1, 1.1, 3], color: "#8a9199"}
  - {name: stove, at: [18.5, 1.55, 9], size: [2, 1.1, 1], color: "#33363c"}
  - {name: dining_table, at: [16, 1.5, 21.5], size: [4, 1, 1.2], color: "#6a4a31"}
  - {name: dresser, at: [17.5, 2, 16.4], size: [3, 2, 0.8], color: "#6a4a31"}
  - {name: hall_statue, at: [21, 2.1, 22.5], size: [1, 2.2, 1], color: "#e9e6df"}
  - {name: hall_clock, at: [27.3, 2.1, 16.6], size: [1, 2.2, 1], color: "#6a4a31"}
  - {name: hall_chest, at: [26.5, 1.55, 22.8], size: [2, 1.1, 1], color: "#6a4a31"}
  - {name: sofa, at: [31.5, 1.55, 22], size: [3, 1.1, 1], color: "#3d6a8a"}
  - {name: piano, at: [30.3, 1.6, 17], size: [2.5, 1.2, 1.4], color: "#22242a"}
  - {name: shelves, at: [31.5, 2.2, 11.5], size: [0.8, 2.4, 3.5], color: "#6a4a31"}
  - {name: lever, at: [35.2, 1.7, 9.3], size: [0.4, 1.4, 0.6], color: "#f0c030", blocks: []}
  - {name: desk, at: [32, 5.05, 12], size: [1.2, 1.1, 2.4], color: "#6a4a31"}
  - {name: landing_chest, at: [21, 5.05, 15.8], size: [2, 1.1, 1], color: "#6a4a31"}
  - {name: screen, at: [26.2, 5.6, 15], size: [0.4, 2.2, 2], color: "#a3623f"}
  - {name: gold1, at: [14, 4.8, 10], size: [1.2, 0.6, 0.8], color: "#f5c542"}
  - {name: gold2, at: [14, 4.9, 15.5], size: [1.2, 0.8, 0.8], color: "#f5c542"}
  - {name: gold3, at: [16.5, 5, 10], size: [1.2, 1, 0.8], color: "#f5c542"}
  - {name: vault_door, at: [18.25, 5.75, 13.25], size: [0.5, 2.5, 1.5], color: "#c9ced6", door: {opens_on: unlock}}
  - {name: planter1, at: [16, 5.05, 20], size: [2, 1.1, 1], color: "#3f8442"}
  - {name: planter2, at: [30, 5.05, 21], size: [2, 1.1, 1], color: "#3f8442"}
  - {name: crate1, at: [18, 1.6, 7.2], size: [1.2, 1.2, 1.2], color: "#9a7446"}
  - {name: crate2, at: [37, 1.55, 16], size: [1.1, 1.1, 1.1], rotation: [0, 20, 0], color: "#9a7446"}
  - {name: crate3, at: [19.5, 1.55, 25], size: [1.1, 1.1, 1.1], color: "#9a7446"}
  - {name: bush1, at: [5, 1.95, 31], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: bush2, at: [4.5, 1.95, 10], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: bush3, at: [11, 1.95, 2.8], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: bush4, at: [23.5, 1.95, 3], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: bush5, at: [44, 1.95, 21], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: bush6, at: [28.5, 1.95, 25], size: [2, 1.9, 1.6], color: "#2f7a44", blocks: [sight]}
  - {name: van, at: [10, 2, 40.5], size: [4, 2, 2], color: "#e9edf2"}
  - {name: van_cab, at: [12.6, 1.7, 40.5], size: [1.2, 1.4, 2], color: "#35608f"}
  - {name: bench, at: [41.5, 1.25, 28.3], size: [2.4, 0.5, 0.6], color: "#6a4a31", places: {seat: {at: [0, -0.25, 0.8], facing: 270, tags: [seat]}}}
chunks:
  - at: [0, 0, 0]
    file: manor.chunks/0_0_0-e9720ce674cc992e.chunk

  - at: [1, 0, 0]
    file: manor.chunks/1_0_0-ab28af711fc8e6f1.chunk

  - at: [0, 0, 1]
    file: manor.chunks/0_0_1-4bc0c54196a42fcc.chunk

  - at: [1, 0, 1]
    file: manor.chunks/1_0_1-523d5e0a52383113.chunk

