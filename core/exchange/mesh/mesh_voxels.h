#pragma once

#include "core/base/progress.h"
#include "core/exchange/mesh/facets.h"

namespace waywright {

struct MeshVoxels {
    VoxelMap voxels;
    Materials materials;
};

/// The mesh is in voxels, and within their limits. Nothing if it is cancelled.
std::optional<MeshVoxels> voxelizeMesh(const SourceMesh& mesh, std::vector<Facet> facets, Progress* progress);

} // namespace waywright
