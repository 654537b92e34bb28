#pragma once

#include "core/navigation/flight/free_space.h"

namespace waywright {

// These take points of the space's body that it has placed, and give points and costs of the same kind.

/// Searches over the free octants, and pulls the path straight.
PathResult searchOctants(const FreeSpace& space, const PathQuery& query);

/// A goal in plain sight costs its distance. Any other costs its way through the octants, before pulling.
PathCosts findCostsOverOctants(const FreeSpace& space, const CostQuery& query);

/// Calls `visit` for each octant to which a way leads, until it gives false.
void floodOctants(const FreeSpace& space, const glm::dvec3& from, const std::function<bool(NodeId)>& visit);

} // namespace waywright
