#pragma once

#include "core/navigation/navigator.h"
#include "core/worlds/planet/navigation/corner_graph.h"

namespace waywright {

/// One search over the corners serves all the goals. A way joins a road only at a stop, so it may cost a
/// little more than the path does.
PathCosts findPlanetCosts(const CornerGraph& graph, const CostQuery& query);

} // namespace waywright
