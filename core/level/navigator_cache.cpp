#include "core/level/navigator_cache.h"

#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/navigation/planet/planet_navigator.h"
#include "core/navigation/platform/side_navigator.h"

namespace waywright {
namespace {

constexpr std::size_t mostKept = 8;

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

NavSource sourceOf(const Level& level, const Agent& agent)
{
    NavSource source{level.voxels, level.materials, agent, level.navmesh,
                     obstaclesAmong(level.props, [](const Prop& prop) { return !prop.door; })};
    for (const Zone& zone : level.zones) {
        if (zone.cost != 1)
            source.areas.push_back({zone.box, zone.cost});
    }
    std::ranges::copy_if(level.links, std::back_inserter(source.links),
                         [&](const NavLink& link) { return link.admits(agent.name); });
    return source;
}

std::vector<glm::dvec3> seedsOf(const Level& level)
{
    std::vector<glm::dvec3> seeds;
    std::ranges::transform(level.spawns, std::back_inserter(seeds), &Spawn::at);
    std::ranges::transform(level.seeds, std::back_inserter(seeds), &Seed::at);
    return seeds;
}

} // namespace

std::shared_ptr<const Navigator> blockedByProps(std::shared_ptr<const Navigator> navigator,
                                                std::span<const Prop> props,
                                                const std::function<bool(const Prop&)>& isInTheWay)
{
    const std::vector<Obstacle> obstacles = obstaclesAmong(props, isInTheWay);
    return navigator && !obstacles.empty() ? navigator->blockedBy(obstacles) : std::move(navigator);
}

std::shared_ptr<const Navigator> NavigatorCache::navigatorFor(const Level& level, const Agent& agent)
{
    if (level.planet)
        return planetNavigatorFor(level, agent);
    if (level.isSideView)
        return sideNavigatorFor(level, agent);
    return VoxelNavigator::flooded(
        latestFor(level, agent),
        obstaclesAmong(level.props, [](const Prop& prop) { return prop.door && !prop.door->startsOpen; }),
        seedsOf(level));
}

std::shared_ptr<const Navigator> NavigatorCache::doorlessNavigatorFor(const Level& level, const Agent& agent)
{
    return level.hasVoxels() ? latestFor(level, agent) : navigatorFor(level, agent);
}

std::shared_ptr<const Navigator> NavigatorCache::navigatorLike(const Navigator& other, const Level& level,
                                                               const Agent& agent)
{
    if (const auto* planet = dynamic_cast<const PlanetNavigator*>(&other))
        return std::make_shared<PlanetNavigator>(
            LandSource{level.planet, planet->source().structures, agent.radius},
            planetNavigatorFor(level, agent).get());
    const auto* voxels = dynamic_cast<const VoxelNavigator*>(&other);
    if (voxels == nullptr)
        return navigatorFor(level, agent);
    const auto open = latestFor(level, agent);
    std::vector<Obstacle> doors = voxels->source().obstacles;
    std::erase_if(
        doors, [&](const Obstacle& each) { return std::ranges::count(open->source().obstacles, each) > 0; });
    return doors.empty() ? open : open->blockedBy(doors);
}

std::shared_ptr<const PlanetNavigator> NavigatorCache::planetNavigatorFor(const Level& level,
                                                                          const Agent& agent)
{
    LandSource source{level.planet, level.structures, agent.radius};
    const std::scoped_lock lock(m_mutex);
    const auto known = std::ranges::find(m_latestOnPlanets, agent.radius,
                                         [](const auto& navigator) { return navigator->source().radius; });
    if (known == m_latestOnPlanets.end()) {
        if (m_latestOnPlanets.size() == mostKept)
            m_latestOnPlanets.erase(m_latestOnPlanets.begin());
        return m_latestOnPlanets.emplace_back(std::make_shared<PlanetNavigator>(std::move(source), nullptr));
    }
    if ((*known)->source() != source)
        *known = std::make_shared<PlanetNavigator>(std::move(source), known->get());
    return *known;
}

std::shared_ptr<const SideNavigator> NavigatorCache::sideNavigatorFor(const Level& level, const Agent& agent)
{
    SideSource source = SideSource::of(level.shapes, agent);
    const std::scoped_lock lock(m_mutex);
    const auto known = std::ranges::find_if(
        m_latestInSideViews, [&](const auto& navigator) { return navigator->source() == source; });
    if (known != m_latestInSideViews.end())
        return *known;
    if (m_latestInSideViews.size() == mostKept)
        m_latestInSideViews.erase(m_latestInSideViews.begin());
    return m_latestInSideViews.emplace_back(std::make_shared<SideNavigator>(std::move(source)));
}

FloodedMesh NavigatorCache::meshFor(const Level& level, const Agent& agent, Progress* progress)
{
    const auto mesh = latestFor(level, agent)->mesh(progress);
    return {mesh, mesh ? mesh->regionsReachedFrom(seedsOf(level)) : std::vector<bool>()};
}

std::shared_ptr<const VoxelNavigator> NavigatorCache::latestFor(const Level& level, const Agent& agent)
{
    NavSource source = sourceOf(level, agent);
    const std::scoped_lock lock(m_mutex);
    const auto known = std::ranges::find_if(
        m_latest, [&](const auto& navigator) { return navigator->source().agent.fitsLike(agent); });
    if (known == m_latest.end()) {
        if (m_latest.size() == mostKept)
            m_latest.erase(m_latest.begin());
        return m_latest.emplace_back(std::make_shared<VoxelNavigator>(std::move(source), nullptr));
    }
    if ((*known)->source() != source)
        *known = std::make_shared<VoxelNavigator>(std::move(source), known->get());
    return *known;
}

} // namespace waywright
