#include "core/level/audit.h"

#include "core/level/audit_query.h"
#include "core/level/planet_audit.h"
#include "core/level/side_audit.h"
#include "core/level/stranded.h"
#include "core/navigation/navmesh/mesh_paths.h"
#include "core/navigation/navmesh/mesh_sampler.h"
#include "core/navigation/navmesh/path_inspector.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Roaming roamingOver(const std::shared_ptr<const NavMesh>& mesh, const std::shared_ptr<const Navigator>& grid)
{
    const auto leadsBetween = [mesh, grid](const glm::dvec3& from, const glm::dvec3& to) {
        if (grid)
            return grid->findPath({from, to}).found;
        const auto start = mesh->place(from);
        const auto goal = mesh->place(to);
        return start && goal &&
               mesh->leadsTo(mesh->polygons()[start->polygon].region, mesh->polygons()[goal->polygon].region);
    };
    return {[mesh](const glm::dvec3& point) { return mesh->place(point).map([](const MeshPlace&) {}); },
            leadsBetween};
}

Roaming roamingOver(const std::shared_ptr<const LandMesh>& mesh)
{
    const auto leadsBetween = [mesh](const glm::dvec3& from, const glm::dvec3& to) {
        const auto start = mesh->place(from);
        const auto goal = mesh->place(to);
        return start && goal &&
               mesh->graph().islandOf(start->polygon) == mesh->graph().islandOf(goal->polygon);
    };
    return {[mesh](const glm::dvec3& point) { return mesh->place(point).map([](const LandMesh::Place&) {}); },
            leadsBetween};
}

Roaming roamingWith(const std::shared_ptr<const Navigator>& navigator)
{
    return {[navigator](const glm::dvec3& point) {
                return navigator->standingPoint(point).map([](const glm::dvec3&) {});
            },
            [navigator](const glm::dvec3& from, const glm::dvec3& to) {
                return navigator->findPath({from, to}).found;
            }};
}

void addUnplacedPoints(const NavMesh& mesh, const Level& level, std::vector<AuditReport::Stranded>& stranded)
{
    for (const Seed& seed : level.seeds) {
        if (const auto place = mesh.place(seed.at); !place)
            stranded.push_back(
                {AuditReport::Stranded::Kind::Seed, seed.name, 0, seed.at,
                 fmt::format("the seed {} floods nothing: {}", seed.name, place.error().message)});
    }
    for (const NavLink& link : mesh.source().links) {
        for (const glm::dvec3& end : {link.from, link.to}) {
            if (const auto place = mesh.place(end); !place)
                stranded.push_back(
                    {AuditReport::Stranded::Kind::Link, link.name, 0, end,
                     fmt::format("the link {} cannot be used: {}", link.name, place.error().message)});
        }
    }
}

std::optional<AuditReport> auditVoxels(const Level& level, const ProjectSettings& settings,
                                       const Agent& agent, const AuditOptions& options,
                                       NavigatorCache& navigators, Progress* progress)
{
    const auto stranded = findStranded(level, settings, [&](const Agent& walker) -> std::optional<Roaming> {
        const auto mesh = navigators.meshFor(level, walker, progress).mesh;
        if (!mesh)
            return std::nullopt;
        const bool keepsToGrid = walker.search == Agent::Search::AStar;
        return roamingOver(mesh, keepsToGrid ? navigators.doorlessNavigatorFor(level, walker) : nullptr);
    });
    if (!stranded)
        return std::nullopt;
    AuditReport report{.stranded = *stranded};
    const FloodedMesh flooded = navigators.meshFor(level, agent, progress);
    if (!flooded.mesh)
        return std::nullopt;
    addUnplacedPoints(*flooded.mesh, level, report.stranded);

    const MeshSampler sampler(flooded);
    PathInspector inspector(flooded.mesh->source());
    Random random(options.seed);
    for (std::uint64_t done = 0; done < options.queries && !sampler.empty(); ++done) {
        if (!proceed(progress, done, options.queries))
            return std::nullopt;
        const MeshPlace from = sampler.anywhere(random);
        const PathQuery query{from.point, sampler.inRegionOf(from, random).point, options.settings};
        const auto isAt = [](const glm::dvec3& point, const glm::dvec3& end) {
            return glm::length(flattened(point - end)) < 0.01;
        };
        auditQuery(query,
                   {[&] { return findMeshPath(*flooded.mesh, query); }, isAt,
                    [&](const PathResult& path) { return inspector.faultIn(path); }},
                   report);
    }
    return report;
}

} // namespace

std::optional<AuditReport> auditLevel(const Level& level, const ProjectSettings& settings, const Agent& agent,
                                      const AuditOptions& options, NavigatorCache& navigators,
                                      Progress* progress)
{
    if (level.hasVoxels())
        return auditVoxels(level, settings, agent, options, navigators, progress);
    const auto stranded = findStranded(level, settings, [&](const Agent& walker) -> std::optional<Roaming> {
        if (level.isSideView) {
            const auto navigator = navigators.sideNavigatorFor(level, walker);
            return navigator->prepare({}, progress) ? std::optional(roamingWith(navigator)) : std::nullopt;
        }
        const auto mesh = navigators.planetNavigatorFor(level, walker)->mesh(progress);
        return mesh ? std::optional(roamingOver(mesh)) : std::nullopt;
    });
    if (!stranded)
        return std::nullopt;
    auto report = level.isSideView
                      ? auditSideView(*navigators.sideNavigatorFor(level, agent), options, progress)
                      : auditPlanet(*navigators.planetNavigatorFor(level, agent), options, progress);
    if (report)
        report->stranded = *stranded;
    return report;
}

} // namespace waywright
