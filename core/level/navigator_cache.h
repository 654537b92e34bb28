#pragma once

#include "core/level/level.h"
#include "core/navigation/agent.h"
#include "core/navigation/navigator.h"

#include <mutex>

namespace waywright {

/// Builds the right navigator for a level and an agent, and keeps those of the latest terrain.
/// Any thread may call it; one that asks for a navigator under construction waits for it.
class NavigatorCache {
public:
    /// Gives null if it is cancelled.
    std::shared_ptr<const Navigator> navigatorFor(const Level& level, const Agent& agent,
                                                  Progress* progress = nullptr);

private:
    std::mutex m_mutex;
    VoxelMap m_voxels;
    Materials m_materials;
    std::vector<std::pair<Agent, std::shared_ptr<const Navigator>>> m_built;
};

} // namespace waywright
