format: 1
name: three_lures_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [3, 1, 8]}
  - {name: Doorman1, behavior: doorman, team: guards, at: [14.5, 1, 8.5], route: post1}
  - {name: Doorman2, behavior: doorman, team: guards, at: [28.5, 1, 3.5], route: post2}
  - {name: Doorman3, behavior: doorman, team: guards, at: [42.5, 1, 13.5], route: post3, variables: {curious: false}}
routes:
  post1:
    waypoints:
      - {at: [14.5, 1, 8.5], wait: 100}
  post2:
    waypoints:
      - {at: [28.5, 1, 3.5], wait: 100}
  post3:
    waypoints:
      - {at: [42.5, 1, 13.5], wait: 100}
zones:
  goal: {from: [53, 1, 1], to: [55, 2, 3]}
chunks:
  - at: [0, 0, 0]
    file: three_lures_twin.chunks/0_0_0-39fe5a10f11199ac.chunk
