#include "core/worlds/voxel/crowd.h"

#include "core/geometry/heading.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/voxel/local_search.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr double secondsBetweenDetours = 0.5;
constexpr double secondsBetweenAskings = 0.1;
constexpr double secondsStandingAside = 0.3;
constexpr double secondsBeforeClaiming = 1;
constexpr double secondsOfAClaim = 1;

std::span<const glm::dvec3> firstOf(std::span<const glm::dvec3> points, std::size_t count)
{
    return points.first(std::min(count, points.size()));
}

/// Walks a copy of a body again, through `moves` more moves to `end`, in strides short enough to follow the
/// arc of a jump.
void traceWalk(Walker copy, double distance, int moves, const glm::dvec3& end, Sweep& sweep)
{
    constexpr double longestStride = 0.25;
    constexpr double mostStrides = 1000;
    glm::dvec3 last = copy.position();
    const auto reach = [&](const glm::dvec3& point) {
        // Over the edge of a step, and not through it.
        sweep.goTo(point.y > last.y ? glm::dvec3(last.x, point.y, last.z)
                                    : glm::dvec3(point.x, last.y, point.z));
        sweep.goTo(point);
        last = point;
    };
    const Walker::Gate mayMove = [&](const glm::dvec3& from, const glm::dvec3& to) {
        reach(copy.nextFooting());
        if (moves > 0 && from == to) {
            sweep.teleportTo(to);
            last = to;
        }
        return moves-- > 0;
    };
    const auto strides = static_cast<int>(std::min(std::ceil(distance / longestStride), mostStrides));
    for (int stride = 1; stride <= strides; ++stride) {
        copy.advance(distance / strides, mayMove);
        if (stride < strides)
            reach(copy.position());
    }
    reach(end);
}

} // namespace

Crowd::Crowd(const LoadedLevel& loaded, WorldState& state)
    : m_loaded(loaded), m_state(state), m_bodies(loaded, state)
{
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (!state.isPresent(id))
            continue;
        if (CrowdState& crowding = crowdStateOf(actorOf(id));
            crowding.ticksWaited == 0 || state.tick >= crowding.claimsUntil)
            crowding.claim.clear();
        else
            m_claimants.push_back(id);
    }
}

const Navigator& Crowd::navigatorOf(EntityId id) const
{
    return *m_state.scenery->navigators[m_loaded.roles[id].passage];
}

bool Crowd::isWalking(EntityId id) const
{
    return actorOf(id).walker.status() == Walker::Status::Walking &&
           actorOf(id).order.pace * m_loaded.roles[id].agent.speed > 0;
}

bool Crowd::isStill(EntityId id) const
{
    const CrowdState& crowding = crowdStateOf(actorOf(id));
    return !crowding.isSteppingAside &&
           (!isWalking(id) || crowding.ticksWaited > 0 || m_state.tick < crowding.standsUntil);
}

bool Crowd::givesWayTo(EntityId id, EntityId other) const
{
    const Actor& actor = actorOf(id);
    // The player stands where the designer has put it.
    if (m_loaded.roles[id].agent.speed <= 0 || actor.control.steering ||
        ((id == m_state.player || (!actor.machine && actor.walker.gamesPose())) && !isWalking(id)))
        return false;
    return !isWalking(id) ||
           std::pair(actorOf(other).order.givenAt, other) < std::pair(actor.order.givenAt, id);
}

EntityId Crowd::blockerOf(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const
{
    // Two that are already inside each other, as when one has got up under another, may walk apart.
    const Aabb here = m_bodies.spaceOf(id, actorOf(id).walker.nextFooting());
    return m_bodies.holderOf(m_bodies.heldFor(id, from, to), [&](EntityId other) {
        return other != id &&
               !separatingMove(here, m_bodies.spaceOf(other, actorOf(other).walker.position()));
    });
}

EntityId Crowd::claimantOf(const glm::dvec3& place, EntityId id) const
{
    const Aabb space = m_bodies.spaceOf(id, place);
    const auto claimant = std::ranges::find_if(m_claimants, [&](EntityId other) {
        return other != id &&
               std::ranges::any_of(
                   crowdStateOf(actorOf(other)).claim,
                   [&](const glm::dvec3& cell) { return space.overlaps(m_bodies.spaceOf(other, cell)); }) &&
               givesWayTo(id, other);
    });
    return claimant == m_claimants.end() ? nobody : *claimant;
}

void Crowd::partSpawns()
{
    constexpr std::size_t mostCells = 100000;
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        Actor& actor = actorOf(id);
        const glm::dvec3 spawn = actor.walker.position();
        if (!m_bodies.isSolid(id) || m_bodies.holderOf(m_bodies.spaceOf(id, spawn),
                                                       [&](EntityId other) { return other < id; }) == nobody)
            continue;
        const auto way =
            LocalSearch(navigatorOf(id), spawn, mostCells, [&](const glm::dvec3&, const glm::dvec3& to) {
                const bool isTaken = m_bodies.holderOf(m_bodies.spaceOf(id, to),
                                                       [&](EntityId other) { return other != id; }) != nobody;
                return isTaken ? LocalSearch::Step::Open : LocalSearch::Step::Goal;
            }).wayToGoal();
        if (!way.empty()) {
            actor.walker = Walker(way.back(), actor.walker.facing());
            m_bodies.update(id);
        }
    }
}

void Crowd::walk(EntityId id, double distance, bool /*isOwnedByGame*/)
{
    Actor& actor = actorOf(id);
    CrowdState& crowding = crowdStateOf(actor);
    EntityId blocker = nobody;
    if (actor.walker.isInMidLeap() && (distance == 0 || !isWalking(id))) {
        // Nobody stops in the air, not even the dead.
        actor.walker.finishMove(m_loaded.roles[id].agent.speed / m_loaded.tickRate);
        crowding.isSteppingAside = false;
    } else if (crowding.isSteppingAside) {
        crowding.isSteppingAside =
            m_bodies.isSolid(id) &&
            !actor.walker.finishMove(m_loaded.roles[id].agent.speed / m_loaded.tickRate);
        crowding.standsUntil = m_state.tick + m_loaded.ticksIn(secondsStandingAside);
    } else if (m_state.tick >= crowding.standsUntil) {
        const bool isTraced = !m_loaded.zones.empty() && isWalking(id);
        const Walker before = isTraced ? actor.walker : Walker();
        int moves = 0;
        actor.walker.advance(distance, [&](const glm::dvec3& from, const glm::dvec3& to) {
            if (m_bodies.isSolid(id)) {
                blocker = blockerOf(id, from, to);
                blocker = blocker == nobody && (from == to || to != footOf(cellAt(from))) ? claimantOf(to, id)
                                                                                          : blocker;
            }
            moves += blocker == nobody ? 1 : 0;
            return blocker == nobody;
        });
        if (isTraced)
            traceWalk(before, distance, moves, actor.walker.position(), actor.sweep);
    }
    m_bodies.update(id);
    crowding.ticksWaited = blocker == nobody ? 0 : crowding.ticksWaited + 1;
    if (blocker != nobody && !actor.control.steering)
        getPast(id, blocker);
}

void Crowd::getPast(EntityId id, EntityId blocker)
{
    Actor& actor = actorOf(id);
    const std::span<const glm::dvec3> ahead = actor.walker.pathAhead();
    const bool isAtLink = actor.walker.leapBetween(ahead[0], ahead[1]).has_value();
    if (blocker == actor.order.quarry && !isAtLink) {
        actor.walker.halt(Walker::Status::Arrived);
        return;
    }
    const auto isDue = [&](double seconds) {
        return (crowdStateOf(actor).ticksWaited - 1) % m_loaded.ticksIn(seconds) == 0;
    };
    const bool isLinkTaken = isAtLink && isStill(blocker) && !isWalking(blocker) && !givesWayTo(blocker, id);
    if (isDue(secondsBetweenDetours) && (isLinkTaken ? giveUpLink(id) : takeToGrid(id)))
        return;
    // One that is only slow is overtaken too, but not at once: most are gone in a moment.
    const bool isWorthGoingRound = isStill(blocker) || crowdStateOf(actor).ticksWaited > 1;
    if (isDue(secondsBetweenDetours) && isWorthGoingRound && goRound(id, blocker))
        return;
    const bool hasLooked = crowdStateOf(actor).ticksWaited > m_loaded.ticksIn(secondsBetweenDetours);
    if (isDue(secondsBetweenAskings) && isStill(blocker) && givesWayTo(blocker, id) &&
        (hasLooked || !isGoalThronged(id)))
        askForRoom(id, blocker);
}

std::vector<glm::dvec3> Crowd::freeWalkOntoGrid(EntityId id) const
{
    return walkOntoGrid(
        m_state.scenery->navigators[m_loaded.roles[id].passage], actorOf(id).walker.nextFooting(),
        [&](const glm::dvec3& from, const glm::dvec3& to) { return blockerOf(id, from, to) == nobody; });
}

/// For the way on foot, if there is one.
bool Crowd::giveUpLink(EntityId id)
{
    Walker& walker = actorOf(id).walker;
    std::vector<glm::dvec3> path =
        joinedOverGrid(navigatorOf(id), freeWalkOntoGrid(id), walker.pathAhead().last(1));
    if (path.empty())
        return false;

    walker.follow(std::move(path));
    return true;
}

/// Bodies make room for each other a cell at a time, so one that is held up leaves its straight line for a
/// while.
bool Crowd::takeToGrid(EntityId id)
{
    Walker& walker = actorOf(id).walker;
    std::span<const glm::dvec3> near = firstOf(walker.pathAhead(), 24);
    const auto leap = std::ranges::adjacent_find(near, [&](const glm::dvec3& from, const glm::dvec3& to) {
        return walker.leapBetween(from, to).has_value();
    });
    near = firstOf(near, leap - near.begin() + 1);
    // The last may be off the grid for good: a goal beside a prop, or the foot of a link.
    if (std::ranges::all_of(firstOf(near.first(near.size() - 1), 12), isMiddleOfCell))
        return false;
    std::vector<glm::dvec3> path =
        joinedOverGrid(navigatorOf(id), freeWalkOntoGrid(id), walker.pathAhead().subspan(near.size() - 1));
    const bool hasChanged = !path.empty() && !std::ranges::equal(path, walker.pathAhead());
    if (hasChanged)
        walker.follow(std::move(path));
    return hasChanged;
}

/// False if it stands on the grid already, or cannot get there.
bool Crowd::stepToMiddle(EntityId id)
{
    Actor& actor = actorOf(id);
    const bool isOffGrid = !isMiddleOfCell(actor.walker.nextFooting());
    const std::vector<glm::dvec3> walk = isOffGrid ? freeWalkOntoGrid(id) : std::vector<glm::dvec3>();
    if (walk.size() < 2)
        return false;
    std::vector<glm::dvec3> path{walk[1]};
    const std::span<const glm::dvec3> ahead = actor.walker.pathAhead();
    path.insert(path.end(), ahead.begin() + (ahead.size() > 1 && ahead[1] == walk[1] ? 2 : 0), ahead.end());
    beginStepAside(id, std::move(path));
    return true;
}

bool Crowd::goRound(EntityId id, EntityId blocker)
{
    constexpr std::size_t mostCells = 120;
    Walker& walker = actorOf(id).walker;
    const std::span<const glm::dvec3> ahead = walker.pathAhead();
    if (!isMiddleOfCell(ahead.front()))
        return false;
    const auto near = firstOf(ahead, 16);
    const double deepestReturn = std::min(m_loaded.roles[id].agent.stepUp, m_loaded.roles[id].agent.drop);
    const LocalSearch search(navigatorOf(id), ahead.front(), mostCells,
                             [&](const glm::dvec3& from, const glm::dvec3& to) {
                                 const bool isOnPath = std::ranges::count(near, to) > 0;
                                 const auto isInTheWay = [&](EntityId other) {
                                     return other == blocker || (other != id && isStill(other));
                                 };
                                 if ((!isOnPath && std::abs(to.y - from.y) > deepestReturn) ||
                                     m_bodies.holderOf(m_bodies.sweepOf(id, from, to), isInTheWay) != nobody)
                                     return LocalSearch::Step::Barred;
                                 return isOnPath ? LocalSearch::Step::Goal : LocalSearch::Step::Open;
                             });
    std::vector<glm::dvec3> way = search.wayToGoal();
    if (!way.empty())
        way.insert(way.end(), std::ranges::find(ahead, way.back()) + 1, ahead.end());
    else if (isGoalThronged(id))
        way = search.wayToBest([&](const glm::dvec3& place) { return glm::distance(place, ahead.back()); });
    else
        return false;
    walker.follow(std::move(way));
    return true;
}

/// Whether the goal, and most of what is left of the way, is taken by those who have come to stay.
bool Crowd::isGoalThronged(EntityId id) const
{
    constexpr std::size_t widestThrong = 64;
    const std::span<const glm::dvec3> ahead = actorOf(id).walker.pathAhead().subspan(1);
    const auto isTaken = [&](const glm::dvec3& place) {
        return m_bodies.holderOf(m_bodies.spaceOf(id, place).grown(0.3), [&](EntityId other) {
            return other != id && (!isWalking(other) || other == actorOf(id).order.quarry);
        }) != nobody;
    };
    return ahead.size() <= widestThrong && isTaken(ahead.back()) &&
           3 * std::ranges::count_if(ahead, isTaken) >= 2 * std::ssize(ahead);
}

void Crowd::askForRoom(EntityId id, EntityId blocker)
{
    constexpr std::size_t mostCells = 400;
    const Walker& inTheWay = actorOf(blocker).walker;
    if (inTheWay.steeredPose().position != inTheWay.nextFooting()) {
        crowdStateOf(actorOf(blocker)).isSteppingAside = true;
        return;
    }
    if (stepToMiddle(blocker))
        return;
    const auto wanted = firstOf(actorOf(id).walker.pathAhead(), 7);
    const auto isWanted = [&](const Aabb& space) {
        return std::ranges::adjacent_find(wanted, [&](const glm::dvec3& from, const glm::dvec3& to) {
                   const bool isTeleport =
                       actorOf(id).walker.leapBetween(from, to) == NavLink::Kind::Teleport;
                   return m_bodies.heldFor(id, isTeleport ? to : from, to).overlaps(space);
               }) != wanted.end();
    };
    const auto holderAt = [&](const glm::dvec3& place) {
        return m_bodies.holderOf(m_bodies.spaceOf(blocker, place),
                                 [&](EntityId other) { return other != blocker; });
    };
    const double deepestReturn =
        std::min(m_loaded.roles[blocker].agent.stepUp, m_loaded.roles[blocker].agent.drop);
    // Through those who give way too, to a free cell off the asker's path. Straight moves need no room beside
    // them.
    const LocalSearch search(
        navigatorOf(blocker), inTheWay.nextFooting(), mostCells,
        [&](const glm::dvec3& from, const glm::dvec3& to) {
            if ((from.x != to.x && from.z != to.z) || std::abs(to.y - from.y) > deepestReturn)
                return LocalSearch::Step::Barred;
            if (const EntityId holder = holderAt(to); holder != nobody)
                return holder != id && givesWayTo(holder, id) ? LocalSearch::Step::Open
                                                              : LocalSearch::Step::Barred;
            return isWanted(m_bodies.spaceOf(blocker, to)) ? LocalSearch::Step::Open
                                                           : LocalSearch::Step::Goal;
        });
    std::vector<glm::dvec3> way = search.wayToGoal();
    if (way.empty() && isWalking(blocker)) {
        // It is cornered, so the asker must be the one to back out.
        actorOf(id).order.givenAt = m_state.tick + 1;
        return;
    }
    if (way.empty())
        way = search.wayToBest([&](const glm::dvec3& place) {
            return place != inTheWay.nextFooting() && holderAt(place) == nobody ? 0 : 1;
        });
    if (CrowdState& crowding = crowdStateOf(actorOf(id));
        crowding.ticksWaited > m_loaded.ticksIn(secondsBeforeClaiming)) {
        crowding.claim = way;
        crowding.claimsUntil = m_state.tick + m_loaded.ticksIn(secondsOfAClaim);
    }
    // The last of the row moves first, into the free cell.
    const auto free = std::find_if(way.begin() + 1, way.end(),
                                   [&](const glm::dvec3& place) { return holderAt(place) == nobody; });
    if (free != way.end())
        stepAside(free == way.begin() + 1 ? blocker : holderAt(*(free - 1)), flattened(*free - *(free - 1)));
}

void Crowd::stepAside(EntityId id, const glm::dvec3& direction)
{
    Actor& actor = actorOf(id);
    Walker& walker = actor.walker;
    const glm::dvec3 from = walker.nextFooting();
    if (walker.steeredPose().position != from) {
        crowdStateOf(actor).isSteppingAside |= isStill(id);
        return;
    }
    if (stepToMiddle(id))
        return;
    const auto to = navigatorOf(id).stepToward(from, direction);
    if (!to || blockerOf(id, from, *to) != nobody)
        return;
    const std::vector<glm::dvec3> onward = navigatorOf(id).movesFrom(*to);
    if (std::ranges::count(onward, from) == 0)
        return;
    // It takes up its path again as far along as one move reaches.
    const std::span<const glm::dvec3> ahead = walker.pathAhead();
    std::size_t rejoined = 0;
    for (std::size_t i = 1; i < firstOf(ahead, 4).size(); ++i)
        rejoined = ahead[i] == *to ? i + 1 : std::ranges::count(onward, ahead[i]) > 0 ? i : rejoined;
    std::vector<glm::dvec3> path{*to};
    path.insert(path.end(), ahead.begin() + static_cast<std::ptrdiff_t>(rejoined), ahead.end());
    beginStepAside(id, std::move(path));
}

/// To the first point of `path`, which it then follows if it was walking.
void Crowd::beginStepAside(EntityId id, std::vector<glm::dvec3> path)
{
    Actor& actor = actorOf(id);
    actor.walker.beginMove(path.front());
    if (actor.walker.status() == Walker::Status::Walking)
        actor.walker.follow(std::move(path));
    crowdStateOf(actor).isSteppingAside = true;
    m_bodies.update(id);
}

} // namespace waywright
