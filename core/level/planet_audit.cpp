#include "core/level/planet_audit.h"

#include "core/level/audit_query.h"
#include "core/level/planet_generator.h"
#include "core/navigation/planet/planet_paths.h"

#include <map>

namespace waywright {

std::optional<glm::dvec3> firstWetPoint(const Planet& planet, std::span<const glm::dvec3> points)
{
    std::vector<Planet::Ground> line{planet.groundAt(points.front())};
    for (std::size_t i = 1; i < points.size(); ++i)
        planet.drapeArc(points[i - 1], points[i], line);
    const auto wet =
        std::ranges::find_if(line, [](const Planet::Ground& ground) { return ground.elevation <= 0; });
    return wet == line.end() ? std::nullopt : std::optional(wet->point);
}

std::optional<AuditReport> auditPlanet(const std::shared_ptr<const Planet>& planet, double radius,
                                       const AuditOptions& options, Progress* progress)
{
    constexpr int mostMissesInARow = 100000;
    const auto mesh = LandMesh::build(planet, radius, progress);
    if (!mesh)
        return std::nullopt;
    const auto landMassAt = [&](const Planet::Ground& ground) -> std::optional<std::size_t> {
        if (radius == 0)
            return planet->landMassAt(ground);
        const auto place = mesh->placeExactly(ground.point);
        return place ? std::optional(mesh->graph().islandOf(place->polygon)) : std::nullopt;
    };
    const auto faultIn = [&](const PathResult& path) -> std::optional<std::string> {
        const auto wet = firstWetPoint(*planet, path.points);
        return wet ? std::optional("the path goes into the water at " + describePlace(*wet)) : std::nullopt;
    };
    const auto isAt = [](const glm::dvec3& point, const glm::dvec3& end) {
        return angleBetween(point, end) < 1e-4;
    };

    AuditReport report;
    Random random(options.seed);
    std::map<std::size_t, glm::dvec3> startsByLandMass;
    for (int misses = 0; report.queries < options.queries && misses < mostMissesInARow; ++misses) {
        if (!proceed<std::uint64_t>(progress, report.queries, options.queries))
            return std::nullopt;
        const Planet::Ground ground = planet->groundAt(randomDirection(random));
        const auto landMass = landMassAt(ground);
        if (!landMass || startsByLandMass.try_emplace(*landMass, ground.point).second)
            continue;
        const PathQuery query{startsByLandMass.extract(*landMass).mapped(), ground.point};
        auditQuery(query, {[&] { return findPlanetPath(*mesh, query); }, isAt, faultIn}, report);
        misses = 0;
    }
    return report;
}

} // namespace waywright
