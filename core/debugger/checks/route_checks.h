#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

/// `unreachable-waypoint`, for each route that a spawn has or that its behavior names. It builds the level's
/// navigation, and so is too slow to be part of `checkProject`. If it is cancelled, it gives nothing.
Problems checkRoutes(const Level& level, const Project& project, NavigatorCache& navigators,
                     Progress* progress = nullptr);

/// Adds those of every level.
void addRouteProblems(const Project& project, Problems& problems);

} // namespace waywright
