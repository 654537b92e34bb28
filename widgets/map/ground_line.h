#pragma once

#include "core/navigation/navigator.h"
#include "core/voxel/voxel_map.h"
#include "core/voxel/voxel_scale.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

/// A path that is straight from point to point as seen from above. It follows the steps of the ground, and
/// the course of each link that it crosses.
void drawTautPath(Overlay& overlay, const VoxelMap& voxels, const VoxelScale& scale,
                  std::span<const glm::dvec3> points, std::span<const Crossing> crossings,
                  const glm::vec4& color, float width);

} // namespace waywright
