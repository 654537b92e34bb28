format: 1
name: lure_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [3, 1, 8]}
  - {name: Doorman1, behavior: doorman, team: guards, at: [14.5, 1, 8.5], route: post1, variables: {curious: false}}
routes:
  post1:
    waypoints:
      - {at: [14.5, 1, 8.5], wait: 100}
zones:
  goal: {from: [25, 1, 1], to: [27, 2, 3]}
chunks:
  - at: [0, 0, 0]
    file: lure_twin.chunks/0_0_0-725c8c4e2c7ce117.chunk
