format: 1
name: yard
kind: voxel
voxel_size: 1
agent: default
materials:
  ground: {id: 1, color: "#6e5640", walkable: true, cost: 2, properties: {steps: soft}}
  wall: {id: 3, walkable: false}
spawns:
  - {name: player, at: [13.5, 1, 8.5]}
  - {name: Odo, behavior: sentry, agent: jumper, team: watch, at: [3.5, 1, 7.5], facing: 30.123456789, route: round,
     first_waypoint: 2, variables: {health: 80}, properties: {hat: true}}
routes:
  round:
    mode: back_and_forth
    waypoints: [[13.5, 1, 1.5], {at: [1.5, 1, 1.5], wait: 2, face: 90, event: dawn}]
    properties: {shift: night}
places:
  post: {at: [3.5, 1, 8.5], facing: 45, tags: [watch], capacity: 2, properties: {dry: true}}
airspace: {from: [0, 1, 0], to: [15, 8, 15]}
zones:
  porch: {from: [1, 1, 1], to: [3, 2, 3], cost: 3, event: dawn, team: watch, tells: entrant, properties: {roof: true}}
props:
  - {name: deck, at: [2.5, 1.1, 2.5], size: [1, 0.2, 1], walkable: true, places: {top: {at: [0, 0.1, 0]}}}
  - name: gate
    at: [5.5, 2, 12.123456789]
    size: [0.25, 2, 2]
    rotation: [0, 30, 0]
    color: "#6a4a31"
    blocks: [movement, sight]
    door: {open: true, opens_on: dawn, closes_on: dawn, admits: [watch]}
    properties: {creaks: true}
links:
  hop: {kind: jump, from: [1.5, 1, 3.5], to: [1.5, 1, 6.5], two_way: false, cost: 2, agents: [jumper], properties: {arc: high}}
seeds:
  corner: {at: [1.5, 1, 14.5]}
navmesh: {fill: rectangles, tolerance: 0.25}
plans:
  sketch: {image: plans/sketch.png, x: 0, z: 0, width: 16, depth: 16, opacity: 0.5, shown: false}
properties: {music: calm}
source: {file: ../yard.obj, uses: [yard.mtl], hash: "0123456789abcdef", options: {mesh_scale: 2}, voxel_size: 0.5, things: 0123456789ab}
imported_chunks:
  - {at: [0, 0, 0], file: yard.chunks/0_0_0-a4bdf9493de4f9b3.chunk}
chunks:
  - {at: [0, 0, 0], file: yard.chunks/0_0_0-a4bdf9493de4f9b3.chunk}
editor:
  groups:
    post: {spawns: [Odo], props: [gate], zones: [], places: [], links: [], seeds: []}
  linked_stamps:
    - {stamp: crate, from: [1, 1, 1], to: [2, 2, 2], mirrored: true, turns: 1}
