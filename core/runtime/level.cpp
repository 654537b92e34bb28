#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/level_places.h"
#include "core/level/places.h"
#include "core/runtime/level_impl.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/sense_context.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/worlds.h"

#include <algorithm>
#include <fmt/format.h>

namespace waywright::runtime {

namespace {

static_assert(static_cast<int>(PathPoint::Move::Fly) == static_cast<int>(MovePath::Move::Fly));

/// Not for a place that is no number, or is so far out that its cell would not be one.
bool isUsable(const Vec3& place)
{
    return isWithinAnyLevel(fromGame(place));
}

int materialAt(const VoxelMap& voxels, const glm::ivec3& cell)
{
    return VoxelMap::limits.contains(cell) ? static_cast<int>(voxels.at(cell)) : 0;
}

/// Null if there is none, which it logs.
template <typename Item>
const Item* findOrLog(const std::vector<Item>& items, std::string_view noun, std::string_view name,
                      const Level::Impl& level)
{
    const Item* found = findNamed(items, name);
    if (found == nullptr)
        level.game->log.fault(fmt::format("the level '{}' has no {} '{}'{}", level.name, noun, name,
                                          suggestionFor(std::string(name), namesOf(items))));
    return found;
}

glm::dvec3 pointIn(const waywright::Level& level, const Vec3& place)
{
    return worldPointOf(level, {place.x, place.y, level.hasVoxels() ? place.z : 0});
}

Result<Agent> agentOf(const Level::Impl::View& view, const Traveller& traveller)
{
    return view.build.loadedExport->project.settings.findAgent(traveller.agent.empty() ? view.level().agent
                                                                                       : traveller.agent);
}

} // namespace

const std::string& Level::name() const
{
    return m_impl->name;
}

Level::Kind Level::kind() const
{
    return static_cast<Kind>(std::ranges::find(levelKinds(), &kindOf(m_impl->view()->level())) -
                             levelKinds().begin());
}

std::vector<Spawn> Level::spawns() const
{
    const auto view = m_impl->view();
    std::vector<Spawn> spawns;
    spawns.reserve(view->level().spawns.size());
    for (const waywright::Spawn& spawn : view->level().spawns)
        spawns.push_back({spawn.name, spawn.behavior, view->level().agentOf(spawn), spawn.team,
                          toGame(spawn.at), spawn.facing, spawn.route,
                          static_cast<std::size_t>(spawn.firstWaypoint - 1)});
    return spawns;
}

std::vector<Place> Level::places() const
{
    std::vector<Place> places;
    std::ranges::transform(
        placesIn(m_impl->view()->level()), std::back_inserter(places), [](const NamedPlace& place) {
            return Place{place.name, toGame(place.at), place.facing, place.tags, place.capacity};
        });
    return places;
}

std::optional<Route> Level::route(std::string_view name) const
{
    const auto view = m_impl->view();
    const waywright::Route* found =
        name.empty() ? nullptr : findOrLog(view->level().routes, "route", name, *m_impl);
    if (found == nullptr)
        return std::nullopt;
    Route route{static_cast<Route::Mode>(found->mode)};
    for (const waywright::Waypoint& waypoint : found->waypoints)
        route.waypoints.push_back({toGame(waypoint.at), waypoint.wait, waypoint.face, waypoint.event});
    return route;
}

namespace {

Path findPathIn(Level::Impl& owner, Vec3 from, Vec3 to, const Traveller& traveller, IfNoPath ifNoPath)
{
    const auto view = owner.view();
    const waywright::Level& level = view->level();
    const auto agent = agentOf(*view, traveller);
    if (!agent)
        return {.reason = agent.error().message};
    if (!isUsable(from) || !isUsable(to))
        return {.reason =
                    std::string(isUsable(from) ? "the goal" : "the start") + " is no place in the level"};
    const auto navigator = owner.navigatorFor(*view, *agent, traveller.team);
    const auto movesTo = [&](const glm::dvec3& goal) {
        return kindOf(level).findMoves(*navigator, *agent, pointIn(level, from), goal);
    };
    MovePath found = movesTo(pointIn(level, to));
    Path path{found.found, std::move(found.reason)};
    // The path to the start itself says where a body that has sunk into the ground sets out from.
    if (const MovePath stay =
            !path.found && ifNoPath == IfNoPath::GoNearest ? movesTo(pointIn(level, from)) : MovePath();
        stay.found) {
        if (const auto nearest =
                nearestReachableByAgent(*navigator, *agent, stay.points.front().at, pointIn(level, to)))
            found = movesTo(*nearest);
    }
    path.cost = found.cost;
    for (const MovePath::Point& point : found.points)
        path.points.push_back({toGame(exactPlaceOf(level, point.at)),
                               static_cast<PathPoint::Move>(point.move), point.endsMove, point.seconds});
    return path;
}

} // namespace

Path Level::findPath(Vec3 from, Vec3 to, const Traveller& traveller) const
{
    return findPathIn(*m_impl, from, to, traveller, IfNoPath::Stop);
}

Path Level::findPartialPath(Vec3 from, Vec3 to, const Traveller& traveller) const
{
    return findPathIn(*m_impl, from, to, traveller, IfNoPath::GoNearest);
}

std::vector<Vec3> Level::standingPlacesNear(Vec3 place, double range, const Traveller& traveller) const
{
    constexpr double farthest = 64;
    const auto view = m_impl->view();
    const waywright::Level& level = view->level();
    const auto agent = agentOf(*view, traveller);
    if (!agent)
        m_impl->game->log.fault(agent.error().message);
    if (!agent || !isUsable(place) || !(range >= 0))
        return {};
    range = std::min(range, farthest);
    const glm::dvec3 centre = pointIn(level, place);
    const auto gapTo = [&](const glm::dvec3& point) { return distanceBetween(level, centre, point); };
    std::vector<glm::dvec3> points = view->build.loaded->rules->groundAround(
        *m_impl->navigatorFor(*view, *agent, traveller.team), centre, range);
    std::erase_if(points, [&](const glm::dvec3& point) { return gapTo(point) > range; });
    std::ranges::stable_sort(points, {}, gapTo);
    std::vector<Vec3> places(points.size());
    std::ranges::transform(points, places.begin(),
                           [&](const glm::dvec3& point) { return toGame(exactPlaceOf(level, point)); });
    return places;
}

bool Level::isClear(Vec3 from, double fromHeight, Vec3 to, double toHeight, Passing passing) const
{
    if (!isUsable(from) || !isUsable(to) || !isUsable({fromHeight, toHeight}))
        return false;
    const auto view = m_impl->view();
    const auto raised = [&](const Vec3& place, double height) {
        const glm::dvec3 point = pointIn(view->level(), place);
        return point + upAt(view->level(), point) * height;
    };
    const glm::dvec3 eye = raised(from, fromHeight);
    return !firstBlockIn(*view->build.loaded, *view->scenery, {eye, raised(to, toHeight) - eye},
                         passing == Passing::Sight   ? &Prop::blocksSight
                         : passing == Passing::Sound ? &Prop::blocksSound
                                                     : &Prop::blocksMovement);
}

double Level::distance(Vec3 from, Vec3 to) const
{
    const auto view = m_impl->view();
    const waywright::Level& level = view->level();
    return isUsable(from) && isUsable(to) ? distanceBetween(level, pointIn(level, from), pointIn(level, to))
                                          : std::numeric_limits<double>::infinity();
}

bool Level::isInZone(std::string_view zone, Vec3 place) const
{
    const auto view = m_impl->view();
    const Zone* found = findOrLog(view->level().zones, "zone", zone, *m_impl);
    return found != nullptr && isUsable(place) &&
           isWithin(view->level(), *found, pointIn(view->level(), place));
}

int Level::voxelAt(int x, int y, int z) const
{
    return materialAt(m_impl->view()->scenery->voxels, {x, y, z});
}

double Level::voxelSize() const
{
    return m_impl->view()->level().scale.size;
}

bool Level::isDoorOpen(std::string_view door) const
{
    const auto view = m_impl->view();
    const Prop* found = findOrLog(view->scenery->doors, "door", door, *m_impl);
    return found != nullptr && view->scenery->isOpen[found - view->scenery->doors.data()];
}

bool Level::setDoorOpen(std::string_view door, bool isOpen)
{
    if (m_impl->isOfWorld)
        return m_impl->game->log.fault("this level is a world's; use World::setDoorOpen");
    return findOrLog(m_impl->view()->scenery->doors, "door", door, *m_impl) != nullptr &&
           m_impl->setDoorOpen(door, isOpen);
}

Vec3 Level::toWorld(Vec3 place) const
{
    const auto view = m_impl->view();
    return isUsable(place) ? toGame(view->build.loadedExport->toEngine * pointIn(view->level(), place))
                           : place;
}

Vec3 Level::toPlace(Vec3 point) const
{
    const auto view = m_impl->view();
    const glm::dvec3 inLevel = glm::inverse(view->build.loadedExport->toEngine) * fromGame(point);
    return toGame(exactPlaceOf(view->level(), inLevel));
}

Vec3 Level::toDirection(Vec3 place, double heading) const
{
    const auto view = m_impl->view();
    if (!isUsable(place) || !isUsable({heading}))
        return {};
    return toGame(
        glm::normalize(view->build.loadedExport->toEngine *
                       directionOfHeadingAt(view->level(), pointIn(view->level(), place), heading)));
}

double Level::toHeading(Vec3 place, Vec3 direction) const
{
    const auto view = m_impl->view();
    return isUsable(place) ? headingAt(view->level(), pointIn(view->level(), place),
                                       glm::inverse(view->build.loadedExport->toEngine) * fromGame(direction))
                           : 0;
}

} // namespace waywright::runtime
