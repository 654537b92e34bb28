#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

/// Of what the flood keeps.
struct MeshCounts {
    std::size_t polygons = 0;
    std::size_t surfaces = 0;
    std::size_t regions = 0;
    std::size_t ledges = 0;
    std::size_t links = 0; ///< The designer's, each once.
    std::size_t regionsLeftOut = 0;
};

MeshCounts countsOf(const FloodedMesh& flooded);

/// The same ground under the other fill. `earlier` may be null; so is the mesh that it gives, if it is
/// cancelled.
FloodedMesh withOtherFill(const FloodedMesh& flooded, const NavMesh* earlier, Progress& progress);

} // namespace waywright
