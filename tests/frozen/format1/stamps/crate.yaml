format: 1
name: crate
kind: voxel
agent: default
materials:
  wood:
    id: 1
    color: "#999999"
    walkable: true
    cost: 1
  iron:
    id: 3
    color: "#999999"
    walkable: true
    cost: 1
spawns: []
routes: {}
props:
  - name: crate
    at: [0.5, 1.5, 0.5]
    size: [1, 1, 1]
    rotation: [0, 0, 0]
    color: "#b3824f"
    blocks: [movement, sight, sound]
chunks:
  - at: [0, 0, 0]
    file: crate.chunks/0_0_0-a4bdf9493de4f9b3.chunk
