#pragma once

#include "core/exchange/tiled/tiled_map.h"
#include "core/level/level.h"

namespace waywright {

/// Makes a spawn of each point that is called one, and a place of each other.
void addTiledPoints(const TiledMap& map, Level& level);

} // namespace waywright
