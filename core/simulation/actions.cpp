#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/simulation/route_following.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <numbers>

namespace waywright {
namespace {

void moveTo(Turn& turn, const ActionRequest& request)
{
    turn.order(request.state, request.arguments[0], request.arguments[1].number(),
               request.arguments[2].number());
}

void walkRoute(Turn& turn, const ActionRequest& request)
{
    const Symbol name = request.arguments[0].symbol();
    const auto named = turn.world().routes.find(name);
    if (const Route* route = name == Symbol::Empty ? turn.role().route : nullptr;
        route || named != turn.world().routes.end()) {
        followRoute(turn, route != nullptr ? *route : *named->second, request.state,
                    request.arguments[1].number(), request.memory);
    } else if (turn.actor().order.state != request.state) {
        turn.order(request.state, Value::ofEntity(nobody), 0);
        turn.note(Happening::Kind::PathFailed,
                  name == Symbol::Empty ? "has no route to follow; give its spawn one"
                                        : fmt::format("cannot follow '{}': this level has no such route",
                                                      textOf(name, turn.world().texts)));
    }
}

/// Of the places round the actor that it can reach, the one farthest from `threat`.
std::optional<glm::dvec3> findRefuge(const Turn& turn, const glm::dvec3& threat)
{
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    constexpr std::array<glm::dvec3, 4> lines{
        {{1, 0, 0}, {diagonal, 0, diagonal}, {0, 0, 1}, {-diagonal, 0, diagonal}}};
    constexpr std::size_t mostSearches = 4;
    const Navigator& navigator = *turn.role().navigator;
    const glm::dvec3 here = turn.actor().walker.nextFooting();
    std::vector<glm::dvec3> places;
    for (const double reach : {8.0, -8.0, 4.0, -4.0, 1.4, -1.4}) {
        for (const glm::dvec3& line : lines) {
            const auto place =
                navigator.standingPoint(here + line * reach + glm::dvec3(0, turn.role().agent.height, 0));
            if (place && glm::distance(*place, threat) > glm::distance(here, threat))
                places.push_back(*place);
        }
    }
    std::ranges::stable_sort(places, std::greater(),
                             [&](const glm::dvec3& place) { return glm::distance(place, threat); });
    places.resize(std::min(places.size(), mostSearches));
    const auto reachable = std::ranges::find_if(places, [&](const glm::dvec3& place) {
        return navigator.findPath({.from = here, .to = place}).found;
    });
    return reachable == places.end() ? std::nullopt : std::optional(*reachable);
}

void fleeFrom(Turn& turn, const ActionRequest& request)
{
    const auto threat = turn.placeOf(request.arguments[0]);
    double& nextLook = request.memory[0];
    const bool hasStarted = turn.actor().order.state == request.state;
    if (!threat || (hasStarted && turn.now() < nextLook))
        return;
    nextLook = turn.now() + turn.world().ticksIn(0.5);
    const bool isSafe = turn.distanceTo(request.arguments[0]) >= request.arguments[2].number();
    const auto refuge = isSafe ? turn.actor().walker.nextFooting() : findRefuge(turn, *threat);
    turn.order(request.state, refuge ? Value::ofPosition(*refuge) : Value::ofEntity(nobody),
               request.arguments[1].number());
}

void face(Turn& turn, const ActionRequest& request)
{
    if (const auto point = turn.placeOf(request.arguments[0]))
        turn.actor().walker.lookAlong(*point - turn.actor().walker.position());
}

void attack(Turn& turn, const ActionRequest& request)
{
    const Value& target = request.arguments[0];
    face(turn, request);
    if (turn.now() < turn.actor().nextAttackAt || turn.healthOf(target.entity()) <= 0 ||
        turn.distanceTo(target) > request.arguments[3].number() || !turn.hasLineOfSightTo(target))
        return;
    turn.actor().nextAttackAt = turn.now() + turn.world().ticksIn(request.arguments[2].number());
    const double damage = request.arguments[1].number();
    const double left = std::max(0.0, turn.healthOf(target.entity()) - damage);
    turn.setHealth(target.entity(), left);
    turn.send(target.entity(), symbolOf("hit"));
    turn.note(Happening::Kind::Attack,
              fmt::format("hit {} for {}, leaving {}", turn.world().roles[target.entity()].spawn->name,
                          formatRounded(damage), formatRounded(left)));
}

void raiseEvent(Turn& turn, const ActionRequest& request)
{
    const Symbol audience = request.arguments[1].symbol();
    const bool toTeam = audience == symbolOf("team");
    const bool toNearby = audience == symbolOf("nearby");
    for (EntityId other = 0; other < static_cast<EntityId>(turn.world().roles.size()); ++other) {
        bool hears = other == turn.self();
        if (toTeam || toNearby) {
            hears =
                !hears && (toTeam ? turn.world().roles[other].team == turn.role().team
                                  : turn.distanceTo(Value::ofEntity(other)) <= request.arguments[2].number());
        }
        if (hears)
            turn.send(other, request.arguments[0].symbol(), request.arguments[3].number());
    }
}

void logMessage(Turn& turn, const ActionRequest& request)
{
    turn.note(Happening::Kind::Message, textOf(request.arguments[0].symbol(), turn.world().texts));
}

void stopWalking(Turn& turn, const ActionRequest& /*request*/)
{
    turn.cancelOrder();
}

} // namespace

const std::vector<StandardAction>& standardActions()
{
    using enum ParameterSpec::Kind;
    static const ParameterSpec pace{"pace", Number, "Multiplies the agent's speed.", "1", "", 0, 100};
    static const std::vector<StandardAction> actions{
        {{"move_to",
          "Walks to a place by the cheapest path, and keeps after an entity that moves.",
          {{"target", Place, "Where to go."},
           pace,
           {"within", Number, "Stops this near, once it is in sight.", "0", "voxels", 0}}},
         moveTo},
        {{"follow_route",
          "Walks a route from waypoint to waypoint. Put it under execute.",
          {{"route", Route, "Left out, it is the spawn's own route.", ""}, pace},
          routeMemorySize},
         walkRoute},
        {{"flee_from",
          "Runs away from a place. Put it under execute.",
          {{"target", Place, "What to get away from."},
           pace,
           {"distance", Number, "Stops this far away.", "20", "voxels", 0}},
          1},
         fleeFrom},
        {{"stop", "Stops walking."}, stopWalking},
        {{"face", "Turns toward a place, when it is not walking.", {{"target", Place, "What to look at."}}},
         face},
        {{"attack",
          "Faces an entity and, if it is in reach and in sight, takes from its health and sends it the event "
          "'hit'.",
          {{"target", Entity, "Whom to hit."},
           {"damage", Number, "Health taken by one hit.", "10", "health", 0},
           {"cooldown", Number, "Time until this NPC can hit again.", "1", "s", 0},
           {"range", Number, "How far it reaches.", "2.5", "voxels", 0}}},
         attack},
        {{"raise",
          "Raises an event, which is seen from the next tick.",
          {{"event", Event, "Its name."},
           {.name = "to",
            .kind = Choice,
            .summary = "Itself, the rest of its team, or all others within the radius.",
            .fallback = "self",
            .choices = {"self", "team", "nearby"}},
           {"radius", Number, "How far 'nearby' reaches.", "15", "voxels", 0},
           {"lifetime", Number, "How long it waits for a transition to take it.", "1", "s", 0}}},
         raiseEvent},
        {{"log", "Writes a line in the log.", {{"message", Text, "What to write."}}}, logMessage},
    };
    return actions;
}

} // namespace waywright
