#pragma once

#include "core/voxel/voxel_map.h"

namespace waywright {

/// Counter-clockwise as seen from the front.
using TriangleCorners = std::array<glm::dvec3, 3>;

/// Fills each voxel whose inside the triangle enters. One that lies between two layers of voxels fills the
/// layer behind it, so a floor keeps its height. No walk from face to face of empty voxels then crosses it.
void voxelizeTriangle(VoxelEdit& edit, const TriangleCorners& corners, MaterialId material);

/// Roughly how many voxels that fills.
double estimateVoxelsOf(const TriangleCorners& corners);

} // namespace waywright
