#pragma once

#include "core/level/level.h"
#include "core/navigation/agent.h"
#include "core/navigation/navmesh/nav_mesh.h"

#include <mutex>

namespace waywright {

class PlanetNavigator;
class SideNavigator;
class VoxelNavigator;

/// Makes the right navigator for a level and an agent, and keeps the latest, so that the next one rebuilds
/// only what an edit has touched. Any thread may call it.
class NavigatorCache {
public:
    /// With the level's props, zones and links, and its doors as they start, for one of no team. It builds
    /// its grid and its mesh when they are first needed. Its mesh searches keep to what the seeds reach.
    std::shared_ptr<const Navigator> navigatorFor(const Level& level, const Agent& agent);

    /// The same with every door open, and nothing left out.
    std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent);

    /// For another agent, with the doors and structures that `other`, a navigator of the same level, has.
    std::shared_ptr<const Navigator> navigatorLike(const Navigator& other, const Level& level,
                                                   const Agent& agent);
    /// With every door open. Its mesh is null if it is cancelled.
    FloodedMesh meshFor(const Level& level, const Agent& agent, Progress* progress = nullptr);

    /// For a level that is a planet, the one that the first two give.
    std::shared_ptr<const PlanetNavigator> planetNavigatorFor(const Level& level, const Agent& agent);

    /// The same for a side view.
    std::shared_ptr<const SideNavigator> sideNavigatorFor(const Level& level, const Agent& agent);

private:
    std::shared_ptr<const VoxelNavigator> latestFor(const Level& level, const Agent& agent);

    std::mutex m_mutex;
    std::vector<std::shared_ptr<const VoxelNavigator>> m_latest;
    std::vector<std::shared_ptr<const PlanetNavigator>> m_latestOnPlanets;
    std::vector<std::shared_ptr<const SideNavigator>> m_latestInSideViews;
};

/// `navigator` with those of the props that block movement and for which `isInTheWay` holds.
std::shared_ptr<const Navigator> blockedByProps(std::shared_ptr<const Navigator> navigator,
                                                std::span<const Prop> props,
                                                const std::function<bool(const Prop&)>& isInTheWay);

} // namespace waywright
