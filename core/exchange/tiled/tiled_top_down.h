#pragma once

#include "core/exchange/tiled/tiled_roles.h"
#include "core/level/level.h"

namespace waywright {

/// A floor at y = 0 with walls on it. A column of the map is x, and a row is z.
Level topDownLevelOf(const TiledMap& map, const TiledRoles& roles, Progress* progress);

} // namespace waywright
