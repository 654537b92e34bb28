#include "core/worlds/voxel/voxel_navigation.h"

namespace waywright {

namespace {

std::vector<Obstacle> obstaclesAmong(std::span<const Prop> props,
                                     const std::function<bool(const Prop&)>& isInTheWay)
{
    std::vector<Obstacle> obstacles;
    for (const Prop& prop : props) {
        if (prop.blocksMovement && isInTheWay(prop))
            obstacles.push_back({prop.box(), prop.name});
    }
    return obstacles;
}

std::vector<glm::dvec3> seedsOf(const Level& level)
{
    std::vector<glm::dvec3> seeds;
    std::ranges::transform(level.spawns, std::back_inserter(seeds), &Spawn::at);
    std::ranges::transform(level.seeds, std::back_inserter(seeds), &Seed::at);
    return seeds;
}

} // namespace

NavSource navSourceOf(const Level& level, const Agent& agent)
{
    NavSource source{
        level.voxels, level.materials, agent, level.navmesh,
        obstaclesAmong(level.props, [](const Prop& prop) { return !prop.door && !prop.isWalkable; })};
    source.scale = level.scale;
    if (agent.gait.flies)
        source.airspace = level.airspace;
    for (const Prop& prop : level.props) {
        if (prop.isWalkable && !prop.door)
            source.platforms.push_back({prop.box(), prop.name});
    }
    for (const Zone& zone : level.zones) {
        if (zone.cost != 1)
            source.areas.push_back({zone.box, zone.cost});
    }
    std::ranges::copy_if(level.links, std::back_inserter(source.links),
                         [&](const NavLink& link) { return link.admits(agent.name); });
    return source;
}

std::shared_ptr<const VoxelNavigator> voxelNavigatorFor(const Level& level, const Agent& agent,
                                                        KeptNavigators& kept)
{
    NavSource source = navSourceOf(level, agent);
    return kept.renewed<VoxelNavigator>(
        [&](const VoxelNavigator& each) { return each.source().agent.fitsLike(agent); },
        [&](const std::shared_ptr<const VoxelNavigator>& earlier) {
            return earlier && earlier->source() == source
                       ? earlier
                       : std::make_shared<const VoxelNavigator>(std::move(source), earlier.get());
        });
}

std::shared_ptr<const Navigator> floodedNavigatorFor(const Level& level, const Agent& agent,
                                                     KeptNavigators& kept)
{
    const auto isClosed = [](const Prop& prop) { return prop.door && !prop.door->startsOpen; };
    return VoxelNavigator::flooded(voxelNavigatorFor(level, agent, kept),
                                   obstaclesAmong(level.props, isClosed), seedsOf(level));
}

FloodedMesh meshFor(const Level& level, const Agent& agent, KeptNavigators& kept, Progress* progress)
{
    const auto navigator = voxelNavigatorFor(level, agent, kept);
    const auto mesh = navigator->mesh(progress);
    std::vector<glm::dvec3> seeds = seedsOf(level);
    for (glm::dvec3& seed : seeds)
        seed = navigator->frame().toVoxels(seed);
    return {mesh, mesh ? mesh->regionsReachedFrom(seeds) : std::vector<bool>()};
}

std::shared_ptr<const Navigator> blockedByProps(std::shared_ptr<const Navigator> navigator,
                                                std::span<const Prop> props,
                                                const std::function<bool(const Prop&)>& isInTheWay)
{
    const std::vector<Obstacle> obstacles = obstaclesAmong(props, isInTheWay);
    return navigator && !obstacles.empty() ? navigator->blockedBy(obstacles) : std::move(navigator);
}

} // namespace waywright
