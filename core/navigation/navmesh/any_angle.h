#pragma once

#include "core/navigation/navmesh/mesh_route.h"

namespace waywright {

/// The shortest route in plan.
MeshRoute searchIntervals(const MeshQuery& query, Trace* trace, const Progress* progress);

} // namespace waywright
