#include "core/debugger/waiting.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/occupying.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string describeWaiting(const LoadedLevel& loaded, const Actor& actor)
{
    const std::string& other = loaded.nameOf(awaitedBy(actor));
    if (const auto& yield = actor.crowd.yield) {
        if (!actor.crowd.isMakingWay())
            return "stands aside until " + other + " has passed";
        return (yield->backsOut ? "backs out to let " + other + " through" : "makes way for " + other) +
               (yield->leader != yield->asker && !yield->backsOut
                    ? ", so that " + loaded.nameOf(yield->leader) + " can pass"
                    : "");
    }
    return actor.hasNoPath() && actor.crowd.waitsFor == nobody
               ? "has no path past " + other + ", who will not move"
               : "waits for " + other;
}

/// Of one who waits for nobody.
std::string describeDoing(const LoadedLevel& loaded, const WorldState& state, EntityId id)
{
    const Actor& actor = state.actors[id];
    const std::string goal = describePoint(*loaded.level, actor.order.goal);
    if (healthOf(loaded, state, id) <= 0)
        return "has fallen";
    if (actor.walker.isInMidLeap())
        return "is crossing to " + describePoint(*loaded.level, actor.walker.nextFooting());
    if (actor.control.steering)
        return "is under the keys";
    if (const auto& occupancy = actor.tactics.occupancy;
        occupancy && (occupancy->isThere || (occupancy->waits() && !actor.order.plannedGoal)))
        return describeOccupancy(loaded, state, id);
    if (actor.order.awaitsSearch)
        return "waits its turn to search for a path to " + goal;
    if (actor.crowd.post)
        return "goes back to where it stood before it made way";
    if (actor.hasNoPath())
        return actor.order.plannedGoal ? "has no path to " + goal : "has nowhere to go";
    if (loaded.roles[id].agent.speed <= 0)
        return "has a speed of 0";
    if (actor.walker.status() == Walker::Status::Walking)
        return actor.order.pace > 0 ? "is on its way to " + goal : "was sent at a speed of 0";
    if (id == state.player)
        return "stands where it was put, and makes way for nobody";
    return actor.walker.status() == Walker::Status::Arrived ? "has arrived at " + goal
                                                            : "has not been sent anywhere";
}

} // namespace

std::string describeOccupancy(const LoadedLevel& loaded, const WorldState& state, EntityId id)
{
    constexpr std::size_t mostNamed = 4;
    const std::optional<Occupancy>& occupancy = state.actors[id].tactics.occupancy;
    if (!occupancy)
        return {};
    if (const int held = loaded.placeNamed(occupancy->place); held >= 0)
        return (occupancy->isThere ? "holds the place " : "is on its way to its place, ") +
               loaded.places[held].source.name;
    if (occupancy->hasNoWay)
        return "can reach no place of the sort that it wants to occupy";
    const auto namesAmong = [&](std::span<const EntityId> actors) {
        std::vector<std::string> names;
        for (const EntityId each : actors.first(std::min(actors.size(), mostNamed)))
            names.push_back(loaded.nameOf(each));
        return joined(names, ", ") +
               (actors.size() > mostNamed ? fmt::format(" and {} more", actors.size() - mostNamed) : "");
    };
    const std::vector<PlaceUse> uses = usesOfPlaces(loaded, state);
    std::string text = "waits its turn for a place";
    for (std::size_t index = 0, named = 0; index < uses.size() && named < mostNamed; ++index) {
        const auto own = std::ranges::find(uses[index].waiters, id);
        if (own == uses[index].waiters.end() || uses[index].holders.empty())
            continue;
        if (named++ == 0 && own != uses[index].waiters.begin())
            text += ", after " + namesAmong({uses[index].waiters.begin(), own});
        text += fmt::format("; {} is held by {}", loaded.places[index].source.name,
                            namesAmong(uses[index].holders));
    }
    return text;
}

EntityId awaitedBy(const Actor& actor)
{
    if (const auto& yield = actor.crowd.yield)
        return actor.crowd.isMakingWay() ? yield->asker : yield->leader;
    if (actor.crowd.waitsFor == nobody && actor.hasNoPath() && !actor.order.blockers.empty())
        return actor.order.blockers.back().id;
    return actor.crowd.waitsFor;
}

std::vector<Wait> whyNotMoving(const LoadedLevel& loaded, const WorldState& state, EntityId id)
{
    std::vector<Wait> waits;
    // A replay of a game knows where each body was, but not why.
    if (!state.isPresent(id) || loaded.replacements.isEverything)
        return waits;
    const Actor& first = state.actors[id];
    const bool isUnderWay = first.walker.status() == Walker::Status::Walking && first.order.pace > 0 &&
                            loaded.roles[id].agent.speed > 0 && !first.order.awaitsSearch;
    if (awaitedBy(first) == nobody && (isUnderWay || first.walker.velocity() != glm::dvec3(0)))
        return waits;
    while (state.isPresent(id) && std::ranges::count(waits, id, &Wait::actor) == 0) {
        const Actor& actor = state.actors[id];
        const EntityId next = awaitedBy(actor);
        waits.push_back({id, fmt::format("{} {}", loaded.nameOf(id),
                                         next != nobody ? describeWaiting(loaded, actor)
                                                        : describeDoing(loaded, state, id))});
        id = next;
    }
    return waits;
}

} // namespace waywright
