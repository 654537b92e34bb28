#include "core/base/named.h"
#include "core/level/places.h"
#include "core/navigation/platform/side_navigator.h"
#include "core/runtime/level_impl.h"
#include "core/simulation/outlook.h"
#include "core/simulation/wayfinding.h"

#include <algorithm>

namespace waywright::runtime {

namespace {

using Move = PathPoint::Move;

/// Not for a place that is no number, or is so far out that its cell would not be one.
bool isUsable(const Vec3& place)
{
    constexpr double farthest = 1e6;
    return std::abs(place.x) <= farthest && std::abs(place.y) <= farthest && std::abs(place.z) <= farthest;
}

glm::dvec3 pointIn(const waywright::Level& level, const Vec3& place)
{
    return worldPointOf(level, {place.x, place.y, level.hasVoxels() ? place.z : 0});
}

Path pathOf(const waywright::Level& level, const PathResult& result)
{
    // In the order of `NavLink::Kind`.
    constexpr std::array moves{Move::Jump, Move::Climb, Move::Teleport, Move::Drop};
    Path path{result.found, result.reason, result.cost};
    for (const glm::dvec3& point : result.points)
        path.points.push_back({toGame(exactPlaceOf(level, point))});
    for (const Crossing& crossing : result.crossings) {
        if (crossing.kind != NavLink::Kind::Ledge ||
            result.points[crossing.end].y < result.points[crossing.end - 1].y)
            path.points[crossing.end].move = moves[static_cast<std::size_t>(crossing.kind)];
    }
    return path;
}

Path pathInSideView(const SideNavigator& navigator, const glm::dvec3& from, const glm::dvec3& to)
{
    // In the order of `SideMove::Kind`, and then a flight.
    constexpr std::array moves{Move::Walk, Move::Drop, Move::DropThrough, Move::Climb, Move::Jump, Move::Fly};
    const SidePath found = navigator.findPlan({from, to});
    Path path{found.result.found, found.result.reason, found.result.cost};
    if (!path.found)
        return path;
    path.points.push_back({toGame(found.result.points.front())});
    for (const SidePlan::Leg& leg : found.plan->legsIn(navigator.space())) {
        const Move move =
            moves[std::ranges::find(SideMove::kindNames, leg.kind) - SideMove::kindNames.begin()];
        for (const glm::dvec2& point : std::span(leg.line).subspan(1))
            path.points.push_back({{point.x, point.y, 0}, move});
    }
    return path;
}

} // namespace

const std::string& Level::name() const
{
    return m_impl->name;
}

Level::Kind Level::kind() const
{
    const auto ground = m_impl->ground();
    return ground->level().planet ? Kind::Planet : ground->level().isSideView ? Kind::SideView : Kind::Voxel;
}

std::vector<Spawn> Level::spawns() const
{
    const auto ground = m_impl->ground();
    std::vector<Spawn> spawns;
    spawns.reserve(ground->level().spawns.size());
    for (const waywright::Spawn& spawn : ground->level().spawns)
        spawns.push_back({spawn.name, spawn.behavior, ground->level().agentOf(spawn), spawn.team,
                          toGame(spawn.at), spawn.facing, spawn.route,
                          static_cast<std::size_t>(spawn.firstWaypoint - 1)});
    return spawns;
}

std::optional<Route> Level::route(std::string_view name) const
{
    const auto ground = m_impl->ground();
    const waywright::Route* found = findNamed(ground->level().routes, name);
    if (found == nullptr)
        return std::nullopt;
    Route route{static_cast<Route::Mode>(found->mode)};
    for (const waywright::Waypoint& waypoint : found->waypoints)
        route.waypoints.push_back({toGame(waypoint.at), waypoint.wait, waypoint.face, waypoint.event});
    return route;
}

Path Level::findPath(Vec3 from, Vec3 to, const Traveller& traveller) const
{
    const auto ground = m_impl->ground();
    const waywright::Level& level = ground->level();
    const auto agent =
        ground->edition->project.settings.findAgent(traveller.agent.empty() ? level.agent : traveller.agent);
    if (!agent)
        return {.reason = agent.error().message};
    if (!isUsable(from) || !isUsable(to))
        return {.reason =
                    std::string(isUsable(from) ? "the goal" : "the start") + " is no place in the level"};
    const auto navigator = m_impl->navigatorFor(*ground, *agent, traveller.team);
    const glm::dvec3 start = pointIn(level, from);
    const glm::dvec3 goal = pointIn(level, to);
    if (level.isSideView)
        return pathInSideView(dynamic_cast<const SideNavigator&>(*navigator), start, goal);
    const auto search = [&](Algorithm algorithm) { return navigator->findPath({start, goal, {algorithm}}); };
    return pathOf(level, level.planet ? search(Algorithm::AnyAngle)
                                      : searchAsAgent(*agent, navigator->hasLinks(), search,
                                                      [](const PathResult& path) { return path.found; }));
}

bool Level::hasLineOfSight(Vec3 from, Vec3 to, double height) const
{
    if (!isUsable(from) || !isUsable(to) || !isUsable({height}))
        return false;
    const auto ground = m_impl->ground();
    const auto raised = [&](const Vec3& place) {
        const glm::dvec3 point = pointIn(ground->level(), place);
        return point + upAt(ground->level(), point) * height;
    };
    return !firstBlockIn(*ground->world, *ground->scenery, {raised(from), raised(to) - raised(from)},
                         &Prop::blocksSight);
}

double Level::distance(Vec3 from, Vec3 to) const
{
    const auto ground = m_impl->ground();
    const waywright::Level& level = ground->level();
    return isUsable(from) && isUsable(to) ? distanceBetween(level, pointIn(level, from), pointIn(level, to))
                                          : std::numeric_limits<double>::infinity();
}

bool Level::isInZone(std::string_view zone, Vec3 place) const
{
    const auto ground = m_impl->ground();
    const Zone* found = findNamed(ground->level().zones, zone);
    return found != nullptr && isUsable(place) &&
           isWithin(ground->level(), *found, pointIn(ground->level(), place));
}

int Level::voxelAt(int x, int y, int z) const
{
    return VoxelMap::limits.contains({x, y, z})
               ? static_cast<int>(m_impl->ground()->level().voxels.at({x, y, z}))
               : 0;
}

bool Level::isDoorOpen(std::string_view door) const
{
    const auto ground = m_impl->ground();
    const int index = indexOfNamed(ground->scenery->doors, door);
    return index >= 0 && ground->scenery->isOpen[index];
}

bool Level::setDoorOpen(std::string_view door, bool isOpen)
{
    return m_impl->setDoorOpen(door, isOpen);
}

Vec3 Level::toWorld(Vec3 place) const
{
    const auto ground = m_impl->ground();
    return isUsable(place) ? toGame(ground->edition->toEngine * pointIn(ground->level(), place)) : place;
}

Vec3 Level::toPlace(Vec3 point) const
{
    const auto ground = m_impl->ground();
    const glm::dvec3 inLevel = glm::inverse(ground->edition->toEngine) * fromGame(point);
    return toGame(exactPlaceOf(ground->level(), inLevel));
}

} // namespace waywright::runtime
