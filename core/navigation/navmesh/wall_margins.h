#pragma once

#include "core/navigation/navmesh/borders.h"

namespace waywright {

/// For each sheet, closed lines round all that is within `radius` of a wall or a ledge. The ground that is
/// left lies on their left.
std::vector<std::vector<Border>> findWallMargins(const TileGround& ground, int radius);

} // namespace waywright
