#include "core/worlds/planet/planet_audit.h"

#include "core/base/disjoint_sets.h"
#include "core/geometry/orientation.h"
#include "core/worlds/kind/audit_query.h"
#include "core/worlds/planet/navigation/footprints.h"
#include "core/worlds/planet/planet_generator.h"

#include <fmt/core.h>

#include <map>

namespace waywright {

namespace {

/// Points between which there must be a path: the terrain shows one along the edges of its faces, or the
/// mesh claims one. So a mesh that loses land, or splits it wrongly, is caught.
class JoinedLand {
public:
    explicit JoinedLand(const LandMesh& mesh)
        : m_mesh(mesh), m_globe(mesh.planet().globe()),
          m_blocked(Footprints::ofStructuresAndShores(mesh.source(), clearanceToBeSure(mesh.source()))),
          m_sets(m_globe.vertices().size() + mesh.graph().islandStarts.size())
    {
        for (Globe::Index edge = 0; edge < 3 * m_globe.faceCount(); ++edge) {
            const Globe::Index end = Globe::next(edge);
            if (edge < m_globe.twinOf(edge) && isDry(m_globe.vertexOf(end)) &&
                leadsToStartOf(m_globe.startOf(end), edge))
                m_sets.join(m_globe.vertexOf(edge), m_globe.vertexOf(end));
        }
        for (Globe::Index vertex = 0; vertex < m_globe.vertices().size(); ++vertex) {
            const glm::dvec3& point = m_globe.vertices()[vertex];
            if (const auto island = isDry(vertex) ? islandAt(point) : std::nullopt)
                m_sets.join(*island, vertex);
        }
    }

    std::optional<std::uint32_t> setAt(const Planet::Ground& ground)
    {
        for (Globe::Index edge = 3 * ground.face; edge < 3 * ground.face + 3; ++edge) {
            if (ground.elevation > 0 && leadsToStartOf(ground.point, edge))
                return m_sets.leaderOf(m_globe.vertexOf(edge));
        }
        const auto island = islandAt(ground.point);
        return island ? std::optional(m_sets.leaderOf(*island)) : std::nullopt;
    }

private:
    /// More than the mesh keeps, with its polygons for circles and its margin for rounding.
    static double clearanceToBeSure(const LandSource& source)
    {

        return roundingOvershoot * source.clearance() + 8 * shoreMargin / cubeReach;
    }

    [[nodiscard]] bool isDry(Globe::Index vertex) const { return m_mesh.planet().isDry(vertex); }

    /// From a dry point of the edge's face, whose dry part is convex.
    [[nodiscard]] bool leadsToStartOf(const glm::dvec3& from, Globe::Index edge) const
    {
        return isDry(m_globe.vertexOf(edge)) && !m_blocked.crossedBy(from, m_globe.startOf(edge));
    }

    [[nodiscard]] std::optional<std::uint32_t> islandAt(const glm::dvec3& point) const
    {
        const auto island = m_mesh.landMassAt(point);
        return island ? std::optional(static_cast<std::uint32_t>(m_globe.vertices().size() + *island))
                      : std::nullopt;
    }

    const LandMesh& m_mesh;
    const Globe& m_globe;
    Footprints m_blocked;
    DisjointSets m_sets; ///< The globe's vertices, and then the mesh's islands.
};

} // namespace

std::optional<glm::dvec3> firstWetPoint(const Planet& planet, std::span<const glm::dvec3> points)
{
    std::vector<Planet::Ground> line{planet.groundAt(points.front())};
    for (std::size_t i = 1; i < points.size(); ++i)
        planet.drapeArc(points[i - 1], points[i], line);
    const auto wet =
        std::ranges::find_if(line, [](const Planet::Ground& ground) { return ground.elevation <= 0; });
    return wet == line.end() ? std::nullopt : std::optional(wet->point);
}

std::optional<AuditReport> auditPlanet(const PlanetNavigator& navigator, const AuditOptions& options,
                                       Progress* progress)
{
    constexpr int mostMissesInARow = 100000;
    if (!navigator.prepare(options.settings, progress))
        return std::nullopt;
    const LandSource& source = navigator.source();
    const auto mesh = navigator.mesh();
    JoinedLand land(*mesh);
    const Footprints tooClose =
        Footprints::ofStructuresAndShores(source, source.clearance() / roundingOvershoot);
    const auto faultIn = [&](const PathResult& path) -> std::optional<std::string> {
        if (const auto wet = firstWetPoint(*source.planet, path.points))
            return "the path goes into the water at " + describePlace(*wet);
        const auto touched = tooClose.crossedBy(path.points);
        return touched ? std::optional(fmt::format("the agent touches {}", *touched)) : std::nullopt;
    };
    const auto isAt = [](const glm::dvec3& point, const glm::dvec3& end) {
        return angleBetween(point, end) < 1e-4;
    };

    AuditReport report;
    Random random(options.seed);
    std::map<std::uint32_t, glm::dvec3> startsByLandMass;
    for (int misses = 0; report.queries < options.queries && misses < mostMissesInARow; ++misses) {
        if (!proceed<std::uint64_t>(progress, report.queries, options.queries))
            return std::nullopt;
        const Planet::Ground ground = source.planet->groundAt(randomDirection(random));
        const auto landMass = land.setAt(ground);
        if (!landMass || startsByLandMass.try_emplace(*landMass, ground.point).second)
            continue;
        const PathQuery query{startsByLandMass.extract(*landMass).mapped(), ground.point};
        auditQuery(query, {[&] { return navigator.findPath(query); }, isAt, faultIn}, report);
        misses = 0;
    }
    return report;
}

} // namespace waywright
