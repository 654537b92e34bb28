#pragma once

#include "core/navigation/navmesh/mesh_route.h"

namespace waywright {

/// The shortest route in plan, by interval search (Polyanya: Cui, Harabor and Grastien, 2017).
MeshRoute searchIntervals(const MeshQuery& query, Trace* trace, const Progress* progress);

} // namespace waywright
