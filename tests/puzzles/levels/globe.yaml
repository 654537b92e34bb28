format: 1
name: globe
kind: planet
agent: guard
sea_level: 18
spawns:
  - {name: player, agent: thief, at: [-40, 0]}
  - {name: Guard1, behavior: patroller, team: guards, at: [35, 0], variables: {sight: 11}, route: ring, first_waypoint: 2}
  - {name: Guard2, behavior: patroller, team: guards, at: [35, 120], variables: {sight: 11}, route: ring, first_waypoint: 4}
  - {name: Guard3, behavior: patroller, team: guards, at: [35, -120], variables: {sight: 11}, route: ring, first_waypoint: 6}
routes:
  ring:
    mode: loop
    waypoints:
      - {at: [35, 0]}
      - {at: [35, 60]}
      - {at: [35, 120]}
      - {at: [35, 180]}
      - {at: [35, -120]}
      - {at: [35, -60]}
zones:
  goal: {at: [90, 0], radius: 2}
terrain:
  faces: globe.terrain/all-5072db705be804d6.faces
  patches:
    - patch: 0
      file: globe.terrain/0-5330e96cc68ffbc1.vertices
