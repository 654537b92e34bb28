#include "core/simulation/occupying.h"

#include "core/geometry/heading.h"
#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/wayfinding.h"

#include <fmt/core.h>
#include <set>

namespace waywright {
namespace {

bool willDo(const LoadedPlace& place, const Occupancy& wish)
{
    return place.hasTag(wish.tag) && (wish.name == Symbol::Empty || wish.name == place.name);
}

void goToPlace(const Turn& turn)
{
    const Occupancy& held = *turn.actor().tactics.occupancy;
    turn.orderOrDefer({held.state, Value::ofPosition(held.spot), held.pace});
}

void standWaiting(const Turn& turn)
{
    Actor& actor = turn.actor();
    if (actor.control.wasSent)
        return;
    const Occupancy& wish = *actor.tactics.occupancy;
    actor.order = {.state = wish.state, .hasFartherToGo = !wish.hasNoWay};
    actor.walker.halt(wish.hasNoWay ? Walker::Status::Failed : Walker::Status::Idle);
}

/// Whether no later order has taken the place of its waiting.
bool isStillWaiting(const Actor& actor)
{
    return actor.control.wasSent || actor.order.state == MoveOrder::nobodys ||
           (actor.order.state == actor.tactics.occupancy->state && !actor.order.plannedGoal);
}

void noteArrival(const Turn& turn, const LoadedPlace& place)
{
    constexpr double leeway = 1.5;
    Actor& actor = turn.actor();
    Occupancy& held = *actor.tactics.occupancy;
    if (!held.isThere && actor.order.plannedGoal == held.spot && actor.hasArrived()) {
        held.isThere = true;
        if (place.source.facing)
            actor.walker.lookAlong(directionOfHeadingAt(turn.level(), held.spot, *place.source.facing));
    } else if (held.isThere && actor.order.plannedGoal != held.spot) {
        held.isThere = glm::distance(actor.crowd.post.value_or(actor.walker.footing()), held.spot) <= leeway;
    }
}

/// Several who share a place stand side by side across its facing, and in rows behind if they are many.
glm::dvec3 spotAt(const SenseContext& context, const LoadedPlace& place, int slot)
{
    const glm::dvec3 middle = footingAt(context, place);
    const int capacity = place.source.capacity;
    if (capacity == 1)
        return middle;
    const bool isInOneRow = context.level().traits().hasGaits;
    const int columns =
        isInOneRow || capacity <= 4 ? capacity : static_cast<int>(std::ceil(std::sqrt(capacity)));
    const int row = slot / columns;
    const double facing = isInOneRow ? 90 : place.source.facing.value_or(0);
    const glm::dvec3 offset = (directionOfHeading(facing - 90) * (slot % columns - (columns - 1) / 2.0) -
                               directionOfHeading(facing) * static_cast<double>(row)) *
                              (2.6 * bodyRadiusOf(context.role().agent));
    const auto spot = context.rules().groundNear(context, middle, offset);
    const glm::dvec3 lift = upAt(context.level(), middle) * (context.role().agent.height / 2);
    return spot && glm::distance(*spot, middle) < glm::length(offset) + 0.5 &&
                   context.isClear(middle + lift, *spot + lift, &Prop::blocksMovement)
               ? *spot
               : middle;
}

class PlaceAssigner {
public:
    PlaceAssigner(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_happenings(happenings), m_slotsTaken(loaded.places.size())
    {
    }

    void assign()
    {
        std::vector<std::pair<std::int64_t, EntityId>> queue;
        for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
            if (auto& occupancy = m_state.actors[id].tactics.occupancy;
                occupancy && review(id) && occupancy->waits())
                queue.emplace_back(occupancy->since, id);
        }
        std::ranges::sort(queue);
        for (const auto& [since, id] : queue) {
            if (m_state.searchWork >= searchWorkATick)
                return;
            if (m_state.tick >= m_state.actors[id].tactics.occupancy->retryAt)
                serve(Turn(m_loaded, m_state, id, m_happenings));
        }
    }

private:
    /// False if it has neither a place nor a wish any more.
    bool review(EntityId id)
    {
        std::optional<Occupancy>& occupancy = m_state.actors[id].tactics.occupancy;
        if (healthOf(m_loaded, m_state, id) <= 0) {
            occupancy.reset();
            return false;
        }
        // One who has been cut off from its place lets the others have it.
        if (const Actor& actor = m_state.actors[id]; !occupancy->waits() && !occupancy->isThere &&
                                                     actor.order.plannedGoal == occupancy->spot &&
                                                     actor.hasNoPath()) {
            occupancy->place = Symbol::Empty;
            occupancy->since = m_state.tick;
            occupancy->retryAt = m_state.tick + m_loaded.ticksIn(1);
            occupancy->hasNoWay = true;
            standWaiting(Turn(m_loaded, m_state, id, m_happenings));
        }
        const int index = m_loaded.placeNamed(occupancy->place);
        // A world that was saved before an edit may hold a place that is gone, or has shrunk.
        if (index < 0 || occupancy->slot >= m_loaded.places[index].source.capacity ||
            !m_slotsTaken[index].insert(occupancy->slot).second)
            occupancy->place = Symbol::Empty;
        else
            noteArrival(Turn(m_loaded, m_state, id, m_happenings), m_loaded.places[index]);
        occupancy->isThere &= !occupancy->waits();
        return true;
    }

    /// Of the level's places; -1 if it can reach none of these.
    [[nodiscard]] static int nearestByPath(const Turn& turn, const std::vector<int>& free)
    {
        std::vector<glm::dvec3> goals;
        goals.reserve(free.size());
        for (const int index : free)
            goals.push_back(footingAt(turn, turn.loaded().places[index]));
        if (free.size() > 1) {
            const PathCosts found = findCostsFor(turn, goals);
            turn.state().searchWork += found.expanded;
            if (const auto best = std::ranges::min_element(found.costs); std::isfinite(*best))
                return free[best - found.costs.begin()];
        }
        // The agent's own search may get through where the shared one does not.
        const auto nearest = std::ranges::min_element(
            goals, {}, [&](const glm::dvec3& goal) { return turn.distanceTo(Value::ofPosition(goal)); });
        return turn.tryWayTo(*nearest).request.found ? free[nearest - goals.begin()] : -1;
    }

    void serve(const Turn& turn)
    {
        Occupancy& wish = *turn.actor().tactics.occupancy;
        std::vector<int> free;
        std::vector<int> full;
        for (int index = 0; index < std::ssize(m_loaded.places); ++index) {
            if (!willDo(m_loaded.places[index], wish))
                continue;
            (std::ssize(m_slotsTaken[index]) < m_loaded.places[index].source.capacity ? free : full)
                .push_back(index);
        }
        // It has found before that they are worth waiting for.
        if (free.empty() && wish.retryAt > 0 && !wish.hasNoWay)
            return;
        const int chosen = free.empty() ? -1 : nearestByPath(turn, free);
        const bool hadNoWay =
            std::exchange(wish.hasNoWay, chosen < 0 && (full.empty() || nearestByPath(turn, full) < 0));
        if (wish.hasNoWay && !hadNoWay)
            turn.note(Happening::Kind::PathFailed, "found no path to any place that it could occupy");
        if (chosen >= 0)
            give(turn, chosen);
        else
            wish.retryAt = m_state.tick + (free.empty() && !wish.hasNoWay ? 1 : m_loaded.ticksIn(1));
        if (wish.waits() && wish.hasNoWay != hadNoWay && isStillWaiting(turn.actor()))
            standWaiting(turn);
    }

    void give(const Turn& turn, int index)
    {
        Occupancy& wish = *turn.actor().tactics.occupancy;
        const LoadedPlace& place = m_loaded.places[index];
        wish.slot = 0;
        while (!m_slotsTaken[index].insert(wish.slot).second)
            ++wish.slot;
        wish.place = place.name;
        wish.placeAt = place.point;
        wish.spot = spotAt(turn, place, wish.slot);
        turn.note(Happening::Kind::Message, "takes the place " + place.source.name);
        if (!isStillWaiting(turn.actor()))
            return;
        if (!turn.actor().control.wasSent)
            turn.cancelOrder();
        goToPlace(turn);
    }

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Happenings* m_happenings;
    std::vector<std::set<int>> m_slotsTaken; ///< By place.
};

} // namespace

glm::dvec3 footingAt(const SenseContext& context, const LoadedPlace& place)
{
    const auto onIt = context.navigator()->standingPoint(place.point);
    if (onIt)
        return *onIt;
    // Its front first, but not across a wall. A ray passes out of the prop that it starts in.
    const glm::dvec3 lift = upAt(context.level(), place.point) * 0.1;
    std::optional<glm::dvec3> acrossWall;
    for (const double reach : NamedPlace::reachesBeside) {
        for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
            const glm::dvec3 offset = directionOfHeading(place.source.facing.value_or(0) + turn) * reach;
            const auto beside = context.rules().groundNear(context, place.point, offset);
            if (!beside || !context.navigator()->standingPoint(*beside))
                continue;
            if (context.isClear(place.point + lift, *beside + lift, &Prop::blocksMovement))
                return *beside;
            acrossWall = acrossWall.value_or(*beside);
        }
    }
    return acrossWall.value_or(place.point);
}

void occupy(Turn& turn, const ActionRequest& request)
{
    std::optional<Occupancy>& occupancy = turn.actor().tactics.occupancy;
    const Occupancy wish{request.state, request.arguments[0].symbol(), request.arguments[1].symbol(),
                         request.arguments[2].number(), turn.state().tick};
    const bool isNew = !occupancy || occupancy->tag != wish.tag || occupancy->name != wish.name;
    if (isNew || turn.healthOf(turn.self()) <= 0)
        occupancy = wish;
    // A parent that has asked for the same keeps it when the substate is left.
    if (!turn.role().program->contains(occupancy->state, wish.state))
        occupancy->state = wish.state;
    occupancy->pace = wish.pace;
    if (!occupancy->waits()) {
        turn.orderOrDefer({request.state, Value::ofPosition(occupancy->spot), wish.pace});
        return;
    }
    if (std::ranges::none_of(turn.loaded().places,
                             [&](const LoadedPlace& place) { return willDo(place, wish); })) {
        turn.report(ActionStatus::Failed, "this level has no such place");
        if (!std::exchange(occupancy->hasNoWay, true))
            turn.note(Happening::Kind::PathFailed, "has nothing to occupy: this level has no such place");
    }
    standWaiting(turn);
}

void assignPlaces(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
{
    if (!loaded.places.empty())
        PlaceAssigner(loaded, state, happenings).assign();
}

std::vector<PlaceUse> usesOfPlaces(const LoadedLevel& loaded, const WorldState& state)
{
    std::vector<PlaceUse> uses(loaded.places.size());
    for (EntityId id = 0; id < std::ssize(state.actors) && !uses.empty(); ++id) {
        const std::optional<Occupancy>& occupancy = state.actors[id].tactics.occupancy;
        if (!occupancy || healthOf(loaded, state, id) <= 0)
            continue;
        if (const int held = loaded.placeNamed(occupancy->place); held >= 0)
            uses[held].holders.push_back(id);
        for (std::size_t index = 0; occupancy->waits() && index < uses.size(); ++index) {
            if (willDo(loaded.places[index], *occupancy))
                uses[index].waiters.push_back(id);
        }
    }
    for (PlaceUse& use : uses)
        std::ranges::stable_sort(use.waiters, {},
                                 [&](EntityId id) { return state.actors[id].tactics.occupancy->since; });
    return uses;
}

} // namespace waywright
