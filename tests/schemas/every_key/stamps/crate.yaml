format: 1
materials:
  wood: {id: 1}
voxel_size: 0.5
props:
  - {name: crate, at: [0.5, 0.5, 0.5]}
