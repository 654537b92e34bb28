#pragma once

#include "core/navigation/flight/free_space.h"

namespace waywright {

// What a `Navigator` answers for a flyer, in the level's units.

/// Over cells for the searches of a grid, and otherwise over octants.
PathResult findFlightPath(const FreeSpace& space, const PathQuery& query);
PathCosts findFlightCosts(const FreeSpace& space, const CostQuery& query);
std::optional<glm::dvec3> nearestInFlight(const FreeSpace& space, const PathQuery& query);
Result<glm::dvec3> hoveringPoint(const FreeSpace& space, const glm::dvec3& feet);

} // namespace waywright
