#include "core/worlds/navigator_cache.h"

#include "core/worlds/worlds.h"

namespace waywright {

std::shared_ptr<const Navigator> NavigatorCache::navigatorFor(const Level& level, const Agent& agent)
{
    return kindOf(level).navigatorFor(level, agent, *this);
}

std::shared_ptr<const Navigator> NavigatorCache::doorlessNavigatorFor(const Level& level, const Agent& agent)
{
    return kindOf(level).doorlessNavigatorFor(level, agent, *this);
}

std::shared_ptr<const Navigator> NavigatorCache::navigatorLike(const Navigator& other, const Level& level,
                                                               const Agent& agent)
{
    return kindOf(level).navigatorLike(other, level, agent, *this);
}

} // namespace waywright
