#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

/// `unreachable-waypoint`, for each route that a spawn has or that its behavior names. It builds the level's
/// navigation, and so is too slow to be part of `checkProject`. If it is cancelled, it gives nothing.
Problems checkRoutes(const Level& level, const Project& project, NavigatorCache& navigators,
                     Progress* progress = nullptr);

/// The way between two waypoints, in points of the world.
struct RouteLeg {
    std::vector<glm::dvec3> points; ///< Only its ends, if there is no way.
    bool isWalkable = false;
};

struct WalkedRoute {
    Route route;
    std::vector<RouteLeg> legs;
};

/// Each route as its first walker would walk it, with the doors open that ever open to that one. It gives
/// nothing for a level with errors.
std::vector<WalkedRoute> walkRoutes(const Level& level, const Project& project, NavigatorCache& navigators,
                                    Progress* progress = nullptr);

/// Adds the problems of every level.
void addRouteProblems(const Project& project, Problems& problems);

} // namespace waywright
