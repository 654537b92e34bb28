format: 1
name: two_patrols_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [2, 1, 10]}
  - {name: Guard1, behavior: patroller, team: guards, at: [15, 1, 10], route: beat1, variables: {sight: 5}}
  - {name: Guard2, behavior: patroller, team: guards, at: [29, 1, 10], route: beat2, variables: {sight: 5}}
routes:
  beat1:
    mode: back_and_forth
    waypoints:
      - {at: [15, 1, 10], wait: 4}
      - {at: [15, 1, 3]}
  beat2:
    mode: back_and_forth
    waypoints:
      - {at: [29, 1, 10], wait: 5.5}
      - {at: [29, 1, 10.5]}
zones:
  goal: {from: [38, 1, 9], to: [40, 2, 10]}
chunks:
  - at: [0, 0, 0]
    file: two_patrols_twin.chunks/0_0_0-d6c777762631b89d.chunk
