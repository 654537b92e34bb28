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
    std::vector<NavLink> links; ///< Those that the agent may use.

    /// Whether the two give the same mesh.
    bool operator==(const NavSource& other) const
    {
        return voxels == other.voxels && agent.fitsLike(other.agent) && settings == other.settings &&
               std::tie(materials, obstacles, areas, links) ==
                   std::tie(other.materials, other.obstacles, other.areas, other.links);
    }
};

} // namespace waywright
