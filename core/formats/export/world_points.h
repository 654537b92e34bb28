#pragma once

#include "core/level/level.h"

#include <glm/mat3x3.hpp>

namespace waywright {

/// Degrees are no use to an engine without the terrain under them, so an export spells out where on the
/// ground each such place is: `position` beside `at`, `positions` beside `points`, and for a spawn, a
/// building, a tree or a waypoint that faces some way, `forward`. `written` is `level` as `writeLevel` gives
/// it. Spawns and waypoints at flat places get the same.
void addWorldPoints(Data& written, const Level& level, const glm::dmat3& toEngine);

/// Takes them away again, from a level of any kind.
void removeWorldPoints(Data& written);

} // namespace waywright
