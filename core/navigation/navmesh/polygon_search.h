#pragma once

#include "core/navigation/navmesh/mesh_route.h"

namespace waywright {

/// A* over polygons, by their costs, and then string pulling.
MeshRoute searchPolygons(const MeshQuery& query, Trace* trace, const Progress* progress);

} // namespace waywright
