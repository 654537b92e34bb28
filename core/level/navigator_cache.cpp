#include "core/level/navigator_cache.h"

#include "core/navigation/grid/grid_navigator.h"

namespace waywright {

std::shared_ptr<const Navigator> blockedByProps(std::shared_ptr<const Navigator> navigator,
                                                std::span<const Prop> props,
                                                const std::function<bool(const Prop&)>& isInTheWay)
{
    std::vector<Obstacle> obstacles;
    for (const Prop& prop : props) {
        if (prop.blocksMovement && isInTheWay(prop))
            obstacles.push_back({prop.box(), prop.name});
    }
    return navigator && !obstacles.empty() ? navigator->blockedBy(obstacles) : std::move(navigator);
}

std::shared_ptr<const Navigator> NavigatorCache::navigatorFor(const Level& level, const Agent& agent)
{
    return blockedByProps(doorlessNavigatorFor(level, agent), level.props,
                          [](const Prop& prop) { return prop.door && !prop.door->startsOpen; });
}

std::shared_ptr<const Navigator> NavigatorCache::doorlessNavigatorFor(const Level& level, const Agent& agent)
{
    std::vector<CostArea> areas;
    for (const Zone& zone : level.zones) {
        if (zone.cost != 1)
            areas.push_back({zone.box, zone.cost});
    }
    return blockedByProps(GridNavigator::build(level.voxels, level.materials, agent)->withCosts(areas),
                          level.props, [](const Prop& prop) { return !prop.door; });
}

} // namespace waywright
