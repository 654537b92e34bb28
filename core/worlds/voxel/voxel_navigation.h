#pragma once

#include "core/level/level.h"
#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/worlds/kind/kept_navigators.h"

namespace waywright {

/// With every door open.
NavSource navSourceOf(const Level& level, const Agent& agent);

/// With every door open, and nothing left out.
std::shared_ptr<const VoxelNavigator> voxelNavigatorFor(const Level& level, const Agent& agent,
                                                        KeptNavigators& kept);

/// With the doors as they start, and mesh searches that keep to what the spawns and seeds reach.
std::shared_ptr<const Navigator> floodedNavigatorFor(const Level& level, const Agent& agent,
                                                     KeptNavigators& kept);

/// With every door open. Its mesh is null if it is cancelled.
FloodedMesh meshFor(const Level& level, const Agent& agent, KeptNavigators& kept,
                    Progress* progress = nullptr);

/// `navigator` with those of the props that block movement and for which `isInTheWay` holds.
std::shared_ptr<const Navigator> blockedByProps(std::shared_ptr<const Navigator> navigator,
                                                std::span<const Prop> props,
                                                const std::function<bool(const Prop&)>& isInTheWay);

} // namespace waywright
