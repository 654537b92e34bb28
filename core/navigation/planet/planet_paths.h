#pragma once

#include "core/navigation/navigator.h"
#include "core/navigation/planet/land_mesh.h"

namespace waywright {

/// The shortest chain of great-circle arcs between two directions, draped on the faces. Its cost is its
/// length at sea level. The query's settings play no part.
PathResult findPlanetPath(const LandMesh& mesh, const PathQuery& query);

} // namespace waywright
