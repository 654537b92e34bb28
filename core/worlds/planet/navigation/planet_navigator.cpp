#include "core/worlds/planet/navigation/planet_navigator.h"

#include "core/worlds/planet/navigation/land_surface.h"
#include "core/worlds/planet/navigation/nearest_shore.h"
#include "core/worlds/planet/navigation/planet_costs.h"
#include "core/worlds/planet/navigation/planet_paths.h"

namespace waywright {

PlanetNavigator::PlanetNavigator(LandSource source, const PlanetNavigator* earlier)
    : m_source(std::move(source))
{
    if (earlier != nullptr) {
        const std::scoped_lock lock(earlier->m_mutex);
        m_latestMesh = earlier->m_latestMesh;
        m_latestGraph = earlier->m_latestGraph;
    }
}

std::shared_ptr<const LandMesh> PlanetNavigator::mesh(Progress* progress) const
{
    m_mesh.get([&] {
        auto made = LandMesh::build(m_source, m_latestMesh.get(), progress);
        const std::scoped_lock lock(m_mutex);
        m_latestMesh = made ? made : m_latestMesh;
        return made;
    });
    return m_mesh.ifMade();
}

std::shared_ptr<const CornerGraph> PlanetNavigator::graph(Progress* progress) const
{
    m_graph.get([&] {
        const auto land = mesh(progress);
        auto made = land ? CornerGraph::build(land, m_latestGraph.get(), progress) : nullptr;
        const std::scoped_lock lock(m_mutex);
        m_latestGraph = made ? made : m_latestGraph;
        return made;
    });
    return m_graph.ifMade();
}

bool PlanetNavigator::prepare(const SearchSettings& /*settings*/, Progress* progress) const
{
    return graph(progress) != nullptr;
}

PathResult PlanetNavigator::findPath(const PathQuery& query) const
{
    const auto built = graph(query.progress);
    return built ? findPlanetPath(*built, query) : PathResult{.reason = "the search was cancelled"};
}

PathCosts PlanetNavigator::findCosts(const CostQuery& query) const
{
    return findPlanetCosts(*graph(), query);
}

std::optional<glm::dvec3> PlanetNavigator::nearestReachable(const PathQuery& query) const
{
    const auto land = mesh(query.progress);
    const auto direction = land ? nearestOnLandMass(*land, query.from, query.to) : std::nullopt;
    return direction ? std::optional(m_source.planet->groundAt(*direction).point) : std::nullopt;
}

Result<glm::dvec3> PlanetNavigator::standingPoint(const glm::dvec3& point) const
{
    return mesh()->place(point).map(
        [&](const LandMesh::Place& place) { return m_source.planet->groundAt(place.direction).point; });
}

std::shared_ptr<const Navigator> PlanetNavigator::blockedBy(std::span<const Obstacle> obstacles) const
{
    LandSource source = m_source;
    for (const Obstacle& obstacle : obstacles) {
        Structure& tree = source.structures.emplace_back(Structure::ofKind(Structure::Kind::Tree));
        tree.name = obstacle.name;
        tree.points = {degreesOf(obstacle.box.centre)};
        tree.width = 2 * obstacle.box.halfSize.x;
    }
    return std::make_shared<PlanetNavigator>(std::move(source), this);
}

const WalkSurface* PlanetNavigator::surface() const
{
    return m_surface.get([this] { return std::make_shared<LandSurface>(mesh()); });
}

bool PlanetNavigator::isObstructed(std::span<const glm::dvec3> path) const
{
    return mesh()->isObstructed(path);
}

} // namespace waywright
