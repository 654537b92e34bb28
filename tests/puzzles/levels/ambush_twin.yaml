format: 1
name: ambush_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [2, 1, 2]}
  - {name: Keyholder, behavior: keyholder, team: guards, at: [12, 1, 10], route: beat, variables: {health: 100000}}
routes:
  beat:
    mode: back_and_forth
    waypoints:
      - {at: [12, 1, 10], wait: 1}
      - {at: [24, 1, 10], wait: 2}
chunks:
  - at: [0, 0, 0]
    file: ambush_twin.chunks/0_0_0-caed6155ae83d166.chunk
