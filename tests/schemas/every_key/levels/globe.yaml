format: 1
name: globe
kind: planet
agent: default
source: {file: ../globe.png}
sea_level: 100
spawns:
  - {name: Ada, behavior: sentry, agent: point, team: town, at: [7, 3], facing: 10, route: round, first_waypoint: 2,
     variables: {health: 80}, properties: {hat: true}}
routes:
  round:
    mode: once
    waypoints: [[7, 3], {at: [7, 1], wait: 2, face: 90, event: dawn}]
    properties: {shift: day}
places:
  well: {at: [7, 2], facing: 45, tags: [water], capacity: 2, properties: {deep: true}}
zones:
  square: {at: [7, 3], radius: 4, event: dawn, team: town, tells: entrant, properties: {paved: true}}
buildings:
  - {name: mill, at: [10, 3], facing: 30, length: 4, width: 2, height: 3, color: "#aa9977", properties: {grain: 3}}
trees:
  - {name: oak, at: [4, 3], facing: 5, width: 1, height: 4, color: "#227733", properties: {age: 90}}
walls:
  - {name: dyke, points: [[5, 6], [9, 6]], width: 1, height: 2, color: "#888888", properties: {wet: true}}
roads:
  - {name: lane, points: [[7, 3], [7, -10]], width: 2, cost: 0.25, color: "#ccbb88", properties: {toll: 1}}
properties: {music: calm}
terrain:
  faces: globe.terrain/all-3372383fb1b3e29d.faces
  patches:
    - {patch: 0, file: globe.terrain/0-d7cc712f40fc9f06.vertices}
editor: {hidden: {structures: [oak], routes: [round]}}
