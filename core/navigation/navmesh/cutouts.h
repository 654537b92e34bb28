#pragma once

#include "core/navigation/navmesh/borders.h"

namespace waywright {

/// For each sheet, where the agent would overlap a prop. `corner` is the tile's, in voxels.
std::vector<std::vector<Cutout>> findCutouts(const TileGround& ground, const MeshBody& body,
                                             const glm::ivec2& corner, std::span<const Obstacle> props);

} // namespace waywright
