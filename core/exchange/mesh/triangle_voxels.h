#pragma once

#include "core/voxel/voxel_map.h"

#include <functional>

namespace waywright {

/// Counter-clockwise as seen from the front.
using TriangleCorners = std::array<glm::dvec3, 3>;

/// Visits boxes that together hold each voxel of `within` whose inside the triangle enters. One that lies
/// between two layers of voxels takes the layer behind it, so a floor keeps its height. No walk from face to
/// face of the other voxels then crosses it.
void forEachVoxelRun(const TriangleCorners& corners, const CellBox& within,
                     const std::function<void(const CellBox&)>& visit);

/// Along its front, and twice as long as its area.
glm::dvec3 doubledAreaOf(const TriangleCorners& corners);

} // namespace waywright
