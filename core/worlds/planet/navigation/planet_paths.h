#pragma once

#include "core/navigation/navigator.h"
#include "core/worlds/planet/navigation/corner_graph.h"

namespace waywright {

/// The cheapest chain of great-circle arcs between two directions, draped on the faces. Its cost is its
/// length at sea level, less what roads save. The query's settings play no part.
PathResult findPlanetPath(const CornerGraph& graph, const PathQuery& query);

} // namespace waywright
