format: 1
name: shut_in_twin
kind: voxel
agent: guard
materials:
  ground: {id: 1, color: "#8f8b7d"}
  wall: {id: 3, color: "#565b66", walkable: false}
spawns:
  - {name: player, agent: thief, team: crew, at: [3, 1, 12]}
  - {name: Porter, behavior: porter, team: staff, at: [4.5, 1, 3.5], route: rounds}
routes:
  rounds:
    waypoints:
      - {at: [4.5, 1, 3.5], wait: 2}
      - {at: [8.5, 1, 5.5], wait: 2}
zones:
  bell: {from: [1, 1, 8], to: [1, 2, 8], event: order, team: crew}
  switch: {from: [14, 1, 13], to: [14, 2, 13], event: shut, team: crew}
props:
  - {name: pantry_door, at: [16.5, 2, 4], size: [1, 2, 2], door: {open: true, closes_on: shut, admits: [staff]}}
chunks:
  - at: [0, 0, 0]
    file: shut_in_twin.chunks/0_0_0-35b7698e780fb0a6.chunk
