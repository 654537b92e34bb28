#include "core/simulation/turn.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/tape/playback.h"
#include "core/simulation/terrain.h"
#include "core/simulation/wayfinding.h"

#include <fmt/core.h>

namespace waywright {

Turn::Turn(const World& world, SimulationState& state, EntityId self, Happenings* happenings)
    : Outlook(world, state, self, state.actors[self].sightings, state.random), m_changing(state),
      m_happenings(happenings)
{
}

void Turn::act(const ActionRequest& request)
{
    if (request.action >= std::ssize(standardActions())) {
        noteGamesAction(request);
    } else if (const StandardAction& action = standardActions()[request.action]; actor().beat) {
        // The game has done it, and the tape has all that came of it.
        if (action.spec.name == "log")
            action.run(*this, request);
    } else if (action.steers && actor().wasSent) {
        actor().deferred.reset();
    } else {
        std::vector<Value> storage;
        ActionRequest inWorld = request;
        inWorld.arguments = withWorldPoints(request.arguments, storage);
        action.run(*this, inWorld);
    }
    if (actor().beat)
        applyTapeSettings(*this, ++m_actionsOnTape);
}

void Turn::noteGamesAction(const ActionRequest& request) const
{
    // Only the game can do it, so it is logged: once, if it runs on every tick.
    if (const double expectedAt = std::exchange(request.memory[0], now() + 1);
        expectedAt == now() && now() > 0)
        return;
    std::vector<std::string> arguments;
    for (const Value& argument : request.arguments)
        arguments.push_back(formatLiteral(world().literalOf(argument)));
    note(Happening::Kind::Message,
         world().vocabulary.actions[request.action].name + "(" + joined(arguments, ", ") + ")");
}

void Turn::stateLeft(int state)
{
    if (actor().beat)
        applyTapeSettings(*this, ++m_actionsOnTape);
    if (actor().order.state == state)
        cancelOrder();
    if (actor().deferred && actor().deferred->state == state)
        actor().deferred.reset();
}

void Turn::setHealth(EntityId entity, double health) const
{
    if (const CompiledVariable* variable = world().roles[entity].health)
        state().actors[entity].machine->setVariable(*variable, Value::ofNumber(health));
    else
        state().actors[entity].health = health;
}

void Turn::order(int state, const Value& place, double pace, double within) const
{
    const bool isEntity = place.type == Type::Entity;
    MoveOrder& order = actor().order;
    if (isEntity && place.entity() == nobody) {
        order = {.state = state};
        actor().walker.halt(Walker::Status::Failed);
        return;
    }
    const EntityId quarry = isEntity ? place.entity() : nobody;
    // A new errand is planned at once; only a goal that keeps moving has to wait its turn.
    const bool hasEndedElsewhere =
        !isEntity && order.goal != place.position() && actor().walker.status() != Walker::Status::Walking;
    if (order.state != state || order.quarry != quarry || hasEndedElsewhere)
        cancelOrder();
    order.state = state;
    order.quarry = quarry;
    order.goal = isEntity ? m_changing.actors[quarry].walker.footing() : place.position();
    order.pace = pace > 0 ? pace : 0;
    order.within =
        isEntity ? std::max(within, role().agent.radius + world().roles[quarry].agent.radius) : within;
    if (actor().walker.status() == Walker::Status::Idle) {
        order.givenAt = m_changing.tick;
        plan(order.goal);
    }
}

void Turn::cancelOrder() const
{
    actor().order = {};
    actor().walker.halt(Walker::Status::Idle);
}

bool Turn::hasEnded(const glm::dvec3& goal, Walker::Status status) const
{
    return actor().order.plannedGoal == goal && actor().walker.status() == status;
}

bool Turn::canReach(const glm::dvec3& goal) const
{
    const PathRequest request = terrain().wayTo(*this, goal).request;
    if (!request.found)
        note(Happening::Kind::PathSought, request);
    return request.found;
}

void Turn::plan(const glm::dvec3& goal) const
{
    Walker& walker = actor().walker;
    actor().order.plannedGoal = goal;
    actor().order.plannedAt = state().tick;
    Way way = terrain().wayChosenTo(*this, goal);
    note(Happening::Kind::PathSought, way.request);
    if (way.request.found) {
        walker.expectLeaps(std::move(way.leaps));
        walker.follow(std::move(way.points));
        if (actor().side)
            actor().side->course = std::move(way.course);
        return;
    }
    if (walker.status() != Walker::Status::Failed)
        note(Happening::Kind::PathFailed,
             "found no path to " + describePoint(level(), goal) + ": " + way.reason);
    walker.halt(Walker::Status::Failed);
}

void Turn::checkPath() const
{
    const Walker& walker = actor().walker;
    const std::span<const glm::dvec3> ahead = walker.pathAhead();
    const auto isCut = [&] {
        return std::ranges::all_of(ahead, isMiddleOfCell) ? !navigator()->admits(ahead)
                                                          : navigator()->isObstructed(ahead);
    };
    if (actor().order.plannedGoal && (walker.status() == Walker::Status::Failed || isCut()))
        plan(actor().order.goal);
}

double Turn::prepareToWalk() const
{
    constexpr double secondsBetweenPlans = 0.25;
    constexpr double secondsBetweenRetries = 1;
    MoveOrder& order = actor().order;
    Walker& walker = actor().walker;
    if (!order.plannedGoal)
        return 0;
    if (order.quarry != nobody)
        order.goal = state().actors[order.quarry].walker.footing();
    // In a side view, neither of the two is near for having flown past the other.
    const Value target = order.quarry == nobody || actor().side ? Value::ofPosition(order.goal)
                                                                : Value::ofEntity(order.quarry);
    if (order.within > 0 && !(actor().side && walker.isInMidLeap()) && distanceTo(target) <= order.within &&
        hasLineTo(target, &Prop::blocksMovement)) {
        walker.halt(Walker::Status::Arrived);
        return 0;
    }

    const bool hasFailed = walker.status() == Walker::Status::Failed;
    const bool isStale = order.goal != *order.plannedGoal;
    if (isStale && state().tick - order.plannedAt >=
                       world().ticksIn(hasFailed ? secondsBetweenRetries : secondsBetweenPlans))
        plan(order.goal);
    return role().agent.speed * order.pace / world().tickRate;
}

void Turn::strike(EntityId target, double damage, double cooldown, double range) const
{
    const Value place = Value::ofEntity(target);
    if (now() < actor().nextAttackAt || healthOf(target) <= 0 || distanceTo(place) > range ||
        !hasLineTo(place, &Prop::blocksMovement))
        return;
    actor().nextAttackAt = now() + world().ticksIn(cooldown);
    const double left = std::max(0.0, healthOf(target) - damage);
    setHealth(target, left);
    send(target, eventNamed(symbolOf(hitEvent)));
    note(Happening::Kind::Attack, fmt::format("hit {} for {}, leaving {}", world().nameOf(target),
                                              formatRounded(damage), formatRounded(left)));
}

Event Turn::eventNamed(Symbol name, double lifetime) const
{
    return {name, self(), exactPlaceOf(level(), actor().walker.footing()), state().tick,
            state().tick + std::max(1, world().ticksIn(lifetime))};
}

void Turn::announce(const Event& event, bool tellsEveryone) const
{
    for (EntityId id = 0; id < std::ssize(world().roles); ++id) {
        // Or every passer-by would leave a mark in every lane.
        const auto& machine = state().actors[id].machine;
        if (id == self() || (tellsEveryone && machine && machine->awaits(event.name)))
            send(id, event);
    }
}

void Turn::send(EntityId receiver, const Event& event) const
{
    auto& machine = state().actors[receiver].machine;
    if (!machine)
        return;
    const Turn theirs(world(), state(), receiver, m_happenings);
    const bool isAwaited = machine->awaits(event.name);
    theirs.note(isAwaited ? Happening::Kind::EventReceived : Happening::Kind::EventIgnored, event);
    if (const auto pushedOut = machine->deliver(event))
        theirs.note(Happening::Kind::EventPushedOut, *pushedOut);
}

} // namespace waywright
