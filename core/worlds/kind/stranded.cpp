#include "core/worlds/kind/stranded.h"

#include "core/base/named.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {

namespace {

using Stranded = AuditReport::Stranded;

void addStrandedWaypoints(const Roaming& roaming, const Spawn& spawn, const Route& route, const Level& level,
                          std::vector<Stranded>& stranded)
{
    for (const int index : waypointsOutOfReach(roaming.leadsBetween, spawn, route, level)) {
        const glm::dvec3 at = worldPointOf(level, route.waypoints[index].at);
        const auto standing = roaming.standAt(at);
        stranded.push_back(
            {Stranded::Kind::Waypoint, route.name, index, at,
             fmt::format("{} cannot reach waypoint {} of the route {}{}", spawn.name, index + 1, route.name,
                         standing ? "" : ": " + standing.error().message)});
    }
}

void addIfStranded(const Roaming& roaming, const Spawn& spawn, const Level& level,
                   std::vector<Stranded>& stranded)
{
    const glm::dvec3 at = worldPointOf(level, spawn.at);
    const auto add = [&](const std::string& what) {
        stranded.push_back({Stranded::Kind::Spawn, spawn.name, 0, at, spawn.name + what});
    };
    if (const auto standing = roaming.standAt(at); !standing) {
        add(" has no place to stand: " + standing.error().message);
        return;
    }
    const auto isInReach = [&](const Spawn& other) {
        return &other != &spawn && roaming.leadsBetween(at, worldPointOf(level, other.at));
    };
    const Spawn* player = findNamed(level.spawns, playerName);
    if (player != nullptr && player != &spawn && roaming.standAt(worldPointOf(level, player->at)) &&
        !isInReach(*player))
        add(" cannot reach the player");
    else if (player == nullptr && level.spawns.size() > 1 && std::ranges::none_of(level.spawns, isInReach))
        add(" cannot reach any other spawn");
    if (const Route* route = findNamed(level.routes, spawn.route))
        addStrandedWaypoints(roaming, spawn, *route, level, stranded);
}

/// A behavior may name such a route, so any spawn could be its walker.
void addWaypointsOfFreeRoutes(std::span<const std::pair<glm::dvec3, Roaming>> walkers, const Level& level,
                              std::vector<Stranded>& stranded)
{
    for (const Route& route : level.routes) {
        if (walkers.empty() || std::ranges::count(level.spawns, route.name, &Spawn::route) > 0)
            continue;
        for (int index = 0; index < std::ssize(route.waypoints); ++index) {
            const glm::dvec3 at = worldPointOf(level, route.waypoints[index].at);
            if (std::ranges::none_of(walkers, [&](const auto& walker) {
                    return walker.second.leadsBetween(walker.first, at);
                }))
                stranded.push_back(
                    {Stranded::Kind::Waypoint, route.name, index, at,
                     fmt::format("no spawn can reach waypoint {} of the route {}", index + 1, route.name)});
        }
    }
}

} // namespace

std::vector<int> waypointsOutOfReach(const Roaming::LeadsBetween& leadsBetween, const Spawn& spawn,
                                     const Route& route, const Level& level)
{
    const int count = static_cast<int>(route.waypoints.size());
    glm::dvec3 here = worldPointOf(level, spawn.at);
    std::vector<int> missed;
    const auto walkTo = [&](int index) {
        if (const glm::dvec3 at = worldPointOf(level, route.waypoints[index].at); leadsBetween(here, at))
            here = at;
        else if (std::ranges::count(missed, index) == 0)
            missed.push_back(index);
    };
    for (int index = count > 0 ? (spawn.firstWaypoint - 1) % count : 0; index < count; ++index)
        walkTo(index);
    for (int index = 0; index < count && route.mode != Route::Mode::Once; ++index)
        walkTo(route.mode == Route::Mode::Loop ? index : count - 1 - index);
    return missed;
}

std::optional<std::vector<AuditReport::Stranded>>
findStranded(const Level& level, const ProjectSettings& settings,
             const std::function<std::optional<Roaming>(const Agent&)>& roamingOf)
{
    std::vector<Stranded> stranded;
    std::vector<std::pair<glm::dvec3, Roaming>> walkers;
    for (const Agent& walker : settings.allAgents()) {
        std::optional<Roaming> roaming;
        for (const Spawn& spawn : level.spawns) {
            if (level.agentOf(spawn) != walker.name)
                continue;
            if (!roaming)
                roaming = roamingOf(walker);
            if (!roaming)
                return std::nullopt;
            walkers.emplace_back(worldPointOf(level, spawn.at), *roaming);
            addIfStranded(*roaming, spawn, level, stranded);
        }
    }
    addWaypointsOfFreeRoutes(walkers, level, stranded);
    return stranded;
}

} // namespace waywright
