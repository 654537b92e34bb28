#include "core/level/navigator_cache.h"

#include "core/navigation/grid/grid_navigator.h"

namespace waywright {

std::shared_ptr<const Navigator> NavigatorCache::navigatorFor(const Level& level, const Agent& agent,
                                                              Progress* progress)
{
    constexpr std::size_t mostKept = 8;
    const std::scoped_lock lock(m_mutex);
    if (level.voxels != m_voxels || level.materials != m_materials) {
        m_voxels = level.voxels;
        m_materials = level.materials;
        m_built.clear();
    }
    for (const auto& [builtFor, navigator] : m_built) {
        if (builtFor.fitsLike(agent))
            return navigator;
    }
    auto navigator = GridNavigator::build(level.voxels, level.materials, agent, progress);
    if (navigator && m_built.size() == mostKept)
        m_built.erase(m_built.begin());
    if (navigator)
        m_built.emplace_back(agent, navigator);
    return navigator;
}

} // namespace waywright
