#include "core/level/audit.h"

#include "core/base/named.h"
#include "core/level/audit_query.h"
#include "core/navigation/navmesh/mesh_paths.h"
#include "core/navigation/navmesh/mesh_sampler.h"
#include "core/navigation/path_inspector.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using Stranded = AuditReport::Stranded;

/// Where one agent's NPCs can get to.
struct Roaming {
    std::shared_ptr<const NavMesh> mesh;
    std::shared_ptr<const Navigator> grid; ///< Only if they keep to it.

    [[nodiscard]] bool leadsBetween(const glm::dvec3& from, const glm::dvec3& to) const
    {
        if (grid)
            return grid->findPath({from, to}).found;
        const auto start = mesh->place(from);
        const auto goal = mesh->place(to);
        return start && goal &&
               mesh->leadsTo(mesh->polygons()[start->polygon].region, mesh->polygons()[goal->polygon].region);
    }
};

/// From each waypoint that it does reach, since a drop on the way can cut it off from the next.
void addStrandedWaypoints(const Roaming& roaming, const Spawn& spawn, const Route& route,
                          std::vector<Stranded>& stranded)
{
    const int count = static_cast<int>(route.waypoints.size());
    glm::dvec3 here = spawn.at;
    std::vector<bool> isListed(count);
    const auto walkTo = [&](int index) {
        const glm::dvec3& at = route.waypoints[index].at;
        if (roaming.leadsBetween(here, at)) {
            here = at;
        } else if (!isListed[index]) {
            isListed[index] = true;
            const auto place = roaming.mesh->place(at);
            stranded.push_back(
                {Stranded::Kind::Waypoint, route.name, index, at,
                 fmt::format("{} cannot reach waypoint {} of the route {}{}", spawn.name, index + 1,
                             route.name, place ? "" : ": " + place.error().message)});
        }
    };
    for (int index = count > 0 ? (spawn.firstWaypoint - 1) % count : 0; index < count; ++index)
        walkTo(index);
    for (int index = 0; index < count && route.mode != Route::Mode::Once; ++index)
        walkTo(route.mode == Route::Mode::Loop ? index : count - 1 - index);
}

void addIfStranded(const Roaming& roaming, const Spawn& spawn, const Level& level,
                   std::vector<Stranded>& stranded)
{
    const auto add = [&](const std::string& what) {
        stranded.push_back({Stranded::Kind::Spawn, spawn.name, 0, spawn.at, spawn.name + what});
    };
    if (const auto place = roaming.mesh->place(spawn.at); !place) {
        add(" has no place to stand: " + place.error().message);
        return;
    }
    const auto isInReach = [&](const Spawn& other) {
        return &other != &spawn && roaming.leadsBetween(spawn.at, other.at);
    };
    const Spawn* player = findNamed(level.spawns, playerName);
    if (player != nullptr && player != &spawn && roaming.mesh->place(player->at) && !isInReach(*player))
        add(" cannot reach the player");
    else if (player == nullptr && level.spawns.size() > 1 && std::ranges::none_of(level.spawns, isInReach))
        add(" cannot reach any other spawn");
    if (const Route* route = findNamed(level.routes, spawn.route))
        addStrandedWaypoints(roaming, spawn, *route, stranded);
}

/// A behavior may name such a route, so any spawn could be its walker.
void addWaypointsOfFreeRoutes(std::span<const std::pair<const Spawn*, Roaming>> walkers, const Level& level,
                              std::vector<Stranded>& stranded)
{
    for (const Route& route : level.routes) {
        if (walkers.empty() || std::ranges::count(level.spawns, route.name, &Spawn::route) > 0)
            continue;
        for (int index = 0; index < std::ssize(route.waypoints); ++index) {
            const glm::dvec3& at = route.waypoints[index].at;
            if (std::ranges::none_of(walkers, [&](const auto& walker) {
                    return walker.second.leadsBetween(walker.first->at, at);
                }))
                stranded.push_back(
                    {Stranded::Kind::Waypoint, route.name, index, at,
                     fmt::format("no spawn can reach waypoint {} of the route {}", index + 1, route.name)});
        }
    }
}

void addUnplacedPoints(const NavMesh& mesh, const Level& level, std::vector<Stranded>& stranded)
{
    for (const Seed& seed : level.seeds) {
        if (const auto place = mesh.place(seed.at); !place)
            stranded.push_back(
                {Stranded::Kind::Seed, seed.name, 0, seed.at,
                 fmt::format("the seed {} floods nothing: {}", seed.name, place.error().message)});
    }
    for (const NavLink& link : mesh.source().links) {
        for (const glm::dvec3& end : {link.from, link.to}) {
            if (const auto place = mesh.place(end); !place)
                stranded.push_back(
                    {Stranded::Kind::Link, link.name, 0, end,
                     fmt::format("the link {} cannot be used: {}", link.name, place.error().message)});
        }
    }
}

} // namespace

std::optional<AuditReport> auditLevel(const Level& level, const ProjectSettings& settings, const Agent& agent,
                                      const AuditOptions& options, NavigatorCache& navigators,
                                      Progress* progress)
{
    AuditReport report;
    std::vector<std::pair<const Spawn*, Roaming>> walkers;
    for (const Agent& walker : settings.allAgents()) {
        std::shared_ptr<const NavMesh> mesh;
        for (const Spawn& spawn : level.spawns) {
            if (level.agentOf(spawn) != walker.name)
                continue;
            mesh = mesh ? mesh : navigators.meshFor(level, walker, progress).mesh;
            if (!mesh)
                return std::nullopt;
            const bool keepsToGrid = walker.search == Agent::Search::AStar;
            walkers.emplace_back(
                &spawn,
                Roaming{mesh, keepsToGrid ? navigators.doorlessNavigatorFor(level, walker) : nullptr});
            addIfStranded(walkers.back().second, spawn, level, report.stranded);
        }
    }
    addWaypointsOfFreeRoutes(walkers, level, report.stranded);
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

} // namespace waywright
