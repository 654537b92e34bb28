format: 1
name: yard
kind: voxel
agent: default
materials:
  ground:
    id: 1
    color: "#8f8b7d"
    walkable: true
    cost: 1
  wall:
    id: 3
    color: "#565b66"
    walkable: false
    cost: 1
spawns:
  - name: player
    team: intruders
    at: [36.5, 1, 25.5]
    facing: 180
    route: sneak_in
    variables:
      health: 500
  - name: Ann
    behavior: soldier
    team: guards
    at: [23.5, 1, 3.5]
    route: east
  - name: Bob
    behavior: soldier
    team: guards
    at: [3.5, 1, 3.5]
    route: west
    variables:
      bench: [3.5, 1, 12.5]
  - name: Cid
    behavior: soldier
    team: guards
    at: [14.5, 1, 24.5]
    route: west
    first_waypoint: 3
    variables:
      bench: [3.5, 1, 14.5]
      fatigue: 30
routes:
  east:
    mode: back_and_forth
    waypoints:
      - {at: [23.5, 1, 3.5]}
      - {at: [36.5, 1, 3.5], wait: 1}
      - {at: [36.5, 1, 12.5], wait: 1}
  west:
    mode: loop
    waypoints:
      - {at: [3.5, 1, 3.5]}
      - {at: [14.5, 1, 3.5]}
      - {at: [14.5, 1, 24.5]}
      - {at: [3.5, 1, 24.5]}
  sneak_in:
    mode: once
    waypoints:
      - {at: [36.5, 1, 25.5]}
      - {at: [24.5, 1, 24.5], wait: 3}
      - {at: [25.5, 1, 13.5]}
      - {at: [33.5, 1, 12.5]}
chunks:
  - at: [0, 0, 0]
    file: yard.chunks/0_0_0-7b8512b8d5d7d64b.chunk

