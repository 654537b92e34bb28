format: 1
name: five_patrols_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [2, 1, 10]}
  - {name: Guard1, behavior: patroller, team: guards, at: [15, 1, 10], route: beat1, variables: {sight: 5}}
  - {name: Guard2, behavior: patroller, team: guards, at: [29, 1, 10], route: beat2, variables: {sight: 5}}
  - {name: Guard3, behavior: patroller, team: guards, at: [43, 1, 10], route: beat3, variables: {sight: 5}}
  - {name: Guard4, behavior: patroller, team: guards, at: [57, 1, 10], route: beat4, variables: {sight: 5}}
  - {name: Guard5, behavior: patroller, team: guards, at: [71, 1, 10], route: beat5, variables: {sight: 5}}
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
      - {at: [29, 1, 17.5]}
  beat3:
    mode: back_and_forth
    waypoints:
      - {at: [43, 1, 10], wait: 3.5}
      - {at: [43, 1, 4]}
  beat4:
    mode: back_and_forth
    waypoints:
      - {at: [57, 1, 10], wait: 6}
      - {at: [57, 1, 16.5]}
  beat5:
    mode: back_and_forth
    waypoints:
      - {at: [71, 1, 10], wait: 4.5}
      - {at: [71, 1, 10.5]}
zones:
  goal: {from: [80, 1, 9], to: [82, 2, 10]}
chunks:
  - at: [0, 0, 0]
    file: five_patrols_twin.chunks/0_0_0-f0a277502dec339b.chunk
  - at: [1, 0, 0]
    file: five_patrols_twin.chunks/1_0_0-01586847e0033f3d.chunk
