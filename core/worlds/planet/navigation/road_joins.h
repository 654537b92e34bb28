#pragma once

#include "core/worlds/planet/navigation/corner_graph.h"

namespace waywright {

/// A place at which a path on a planet starts, turns or ends.
struct PathTurn {
    LandMesh::Place place;
    NodeId stop = noNode; ///< If it is one of a road's.
    double rate = 1;      ///< Of the arc that leads to it.
};

/// Moves each place where a path joins or leaves a road along that road, to where the path is cheapest.
void settleRoadJoins(const CornerGraph& graph, std::vector<PathTurn>& turns);

} // namespace waywright
