#include "core/navigation/planet/planet_navigator.h"

#include "core/navigation/planet/planet_paths.h"

namespace waywright {

PlanetNavigator::PlanetNavigator(LandSource source, const PlanetNavigator* earlier)
    : m_source(std::move(source))
{
    if (earlier != nullptr) {
        const std::scoped_lock lock(earlier->m_mutex);
        m_latest = earlier->m_latest;
    }
}

std::shared_ptr<const LandMesh> PlanetNavigator::mesh(Progress* progress) const
{
    m_mesh.get([&] {
        auto made = LandMesh::build(m_source, m_latest.get(), progress);
        const std::scoped_lock lock(m_mutex);
        m_latest = made ? made : m_latest;
        return made;
    });
    return m_mesh.ifMade();
}

bool PlanetNavigator::prepare(const SearchSettings& /*settings*/, Progress* progress) const
{
    return mesh(progress) != nullptr;
}

PathResult PlanetNavigator::findPath(const PathQuery& query) const
{
    const auto built = mesh(query.progress);
    return built ? findPlanetPath(*built, query) : PathResult{.reason = "the search was cancelled"};
}

Result<glm::dvec3> PlanetNavigator::standingPoint(const glm::dvec3& point) const
{
    return mesh()->place(point).map(
        [&](const LandMesh::Place& place) { return m_source.planet->groundAt(place.direction).point; });
}

std::vector<glm::dvec3> PlanetNavigator::standingPointsIn(const CellBox& /*box*/) const
{
    return {};
}

bool PlanetNavigator::isObstructed(std::span<const glm::dvec3> path) const
{
    return path.empty();
}

} // namespace waywright
