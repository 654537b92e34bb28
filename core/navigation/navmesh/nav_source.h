#pragma once

#include "core/navigation/agent.h"
#include "core/navigation/navigator.h"
#include "core/navigation/navmesh/mesh_settings.h"
#include "core/voxel/voxel_map.h"

namespace waywright {

/// All that a navmesh is made from.
struct NavSource {
    VoxelMap voxels;
    Materials materials;
    Agent agent;
    MeshSettings settings;
    std::vector<Obstacle> obstacles;
    std::vector<CostArea> areas;
    std::vector<NavLink> links;
};

} // namespace waywright
