format: 1
name: globe
kind: planet
agent: default
sea_level: 100
spawns:
  - {name: player, at: [7, 3]}
routes: {}
zones:
  square: {at: [7, 3], radius: 4}
buildings:
  - {name: mill, at: [10, 3], facing: 30, length: 4}
trees:
  - {name: oak, at: [4, 3]}
walls:
  - {name: dyke, points: [[5, 6], [9, 6]]}
roads:
  - {name: lane, cost: 0.25, points: [[7, 3], [7, -10]]}
terrain:
  faces: globe.terrain/all-3372383fb1b3e29d.faces
  patches:
    - patch: 0
      file: globe.terrain/0-d7cc712f40fc9f06.vertices
