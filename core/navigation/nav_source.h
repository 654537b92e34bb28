#pragma once

#include "core/navigation/agent.h"
#include "core/navigation/mesh_settings.h"
#include "core/navigation/navigator.h"
#include "core/voxel/voxel_map.h"
#include "core/voxel/voxel_scale.h"

#include <algorithm>
#include <utility>

namespace waywright {

/// All that a voxel level's grid and navmesh are made from. They take it in voxels: see `VoxelFrame`.
struct NavSource {
    VoxelMap voxels;
    Materials materials;
    Agent agent;
    MeshSettings settings;
    std::vector<Obstacle> obstacles;
    std::vector<CostArea> areas;
    std::vector<NavLink> links;      ///< Those that the agent may use.
    std::vector<Obstacle> platforms; ///< Walkable props. `VoxelFrame` turns them into voxels.
    VoxelScale scale;
    std::optional<CellBox> airspace; ///< In whole units, if the level says where flyers may go.

    /// Whether the same voxels would give the two the same ground, at the same costs.
    [[nodiscard]] bool walksLike(const NavSource& other) const;

    /// Whether the two give the same mesh.
    bool operator==(const NavSource& other) const
    {
        return voxels == other.voxels && agent.fitsLike(other.agent) && settings == other.settings &&
               std::tie(materials, obstacles, areas, links, platforms, scale, airspace) ==
                   std::tie(other.materials, other.obstacles, other.areas, other.links, other.platforms,
                            other.scale, other.airspace);
    }
};

/// Visits what only one of the lists has. An edit leaves the order of the rest as it was.
template <typename Item, typename Visit>
void forEachDifference(const std::vector<Item>& before, const std::vector<Item>& after, Visit visit)
{
    auto unmatched = before.begin();
    for (const Item& item : after) {
        const auto match = std::find(unmatched, before.end(), item);
        if (match == before.end())
            visit(item);
        else
            std::for_each(std::exchange(unmatched, match + 1), match, visit);
    }
    std::for_each(unmatched, before.end(), visit);
}

} // namespace waywright
