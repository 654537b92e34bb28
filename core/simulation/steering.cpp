#include "core/simulation/steering.h"

#include "core/base/named.h"
#include "core/level/input_checks.h"
#include "core/level/places.h"
#include "core/simulation/doors.h"
#include "core/simulation/perception.h"
#include "core/simulation/route_following.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/terrain.h"

namespace waywright {
namespace {

void dropSteering(Actor& actor)
{
    actor.steering.reset();
    if (actor.side)
        actor.side->held.reset();
}

void takeOver(Turn& turn)
{
    Actor& actor = turn.actor();
    const MoveOrder& own = actor.order;
    if (!std::exchange(actor.wasSent, true) && actor.machine &&
        actor.walker.status() == Walker::Status::Walking)
        actor.deferred = {own.state,
                          own.quarry == nobody ? Value::ofPosition(own.goal) : Value::ofEntity(own.quarry),
                          own.pace, own.within};
    dropSteering(actor);
    turn.cancelOrder();
}

/// Lays a path just long enough for this tick. With no direction, it only finishes the move that it is in.
void walkOn(Turn& turn)
{
    Actor& actor = turn.actor();
    std::vector<glm::dvec3> path{actor.walker.nextFooting()};
    if (actor.steering) {
        actor.steering = actor.walker.carried(*actor.steering);
        path = turn.terrain().pathAlong(turn, *actor.steering);
    }
    actor.order = {.state = Program::global,
                   .goal = path.back(),
                   .pace = actor.sneaks ? by_hand::sneakingPace : 1,
                   .plannedGoal = path.back()};
    if (actor.steering)
        actor.walker.lookAlong(*actor.steering);
    actor.walker.follow(std::move(path));
}

/// In a side view, `walk` and `stand` are keys too.
Buttons buttonsOf(const Input& input, const Level& level)
{
    const double pace = input.sneaks ? by_hand::sneakingPace : 1;
    if (input.kind == Input::Kind::Hold)
        return {std::clamp(input.run, -1, 1) * pace, std::clamp(input.climb, -1, 1) * pace, input.jumps};
    return {.run = input.kind == Input::Kind::Walk ? directionOfHeadingAt(level, {}, input.heading).x * pace
                                                   : 0};
}

/// It counts as walking, and so is heard, until its keys are up and it stands.
void keepHolding(Actor& actor)
{
    actor.order = {.goal = actor.walker.footing()};
    actor.walker.follow({});
}

void drive(Turn& turn, const Input& input)
{
    Actor& actor = turn.actor();
    takeOver(turn);
    actor.sneaks = input.sneaks;
    if (actor.side) {
        actor.side->hold(buttonsOf(input, turn.level()));
        keepHolding(actor);
        return;
    }
    if (input.kind == Input::Kind::Walk)
        actor.steering = directionOfHeadingAt(turn.level(), actor.walker.position(), input.heading);
    walkOn(turn);
}

void throwNoise(Turn& turn, const glm::dvec3& place)
{
    const glm::dvec3 to = worldPointOf(turn.level(), place);
    Event noise = turn.eventNamed(symbolOf(noiseEvent));
    noise.position = place;
    for (EntityId other = 0; other < std::ssize(turn.world().roles); ++other) {
        if (other != turn.self() && reaches(turn, Value::ofPosition(to), other, by_hand::noiseRadius))
            turn.send(other, noise);
    }
}

void attackNearest(Turn& turn)
{
    Value nearest = Value::ofEntity(nobody);
    for (EntityId id = 0; id < std::ssize(turn.world().roles); ++id) {
        const Value other = Value::ofEntity(id);
        const bool isAlly = id == turn.self() || (turn.role().team != Symbol::Empty &&
                                                  turn.world().roles[id].team == turn.role().team);
        if (!isAlly && turn.healthOf(id) > 0 && turn.distanceTo(other) <= by_hand::reach &&
            turn.distanceTo(other) < turn.distanceTo(nearest) && turn.hasLineTo(other, &Prop::blocksMovement))
            nearest = other;
    }
    if (nearest.entity() == nobody)
        return;
    turn.actor().walker.lookAlong(*turn.placeOf(nearest) - turn.actor().walker.position());
    turn.strike(nearest.entity(), by_hand::damage, by_hand::cooldown, by_hand::reach);
}

void setByHand(Turn& turn, const Input& input)
{
    const Program* program = turn.role().program.get();
    const CompiledVariable* variable =
        program != nullptr ? findNamed(program->variables, input.name) : nullptr;
    if (variable != nullptr && typeOf(variable->initial) == typeOf(input.value))
        turn.actor().machine->setVariable(*variable, turn.world().valueOf(input.value));
    else if (const auto* number = std::get_if<double>(&input.value);
             number != nullptr && input.name == "health")
        turn.setHealth(turn.self(), *number);
}

} // namespace

void applyInput(Turn& turn, const Input& input)
{
    if (isActorsDeed(input) && turn.healthOf(turn.self()) <= 0)
        return;
    if (auto refusal = whyRefused(input, turn.level(), {})) {
        turn.note(Happening::Kind::Message, std::move(*refusal));
        return;
    }
    turn.note(Happening::Kind::Input, describe(input));
    switch (input.kind) {
    case Input::Kind::Send:
        takeOver(turn);
        turn.actor().sneaks = false;
        turn.order(Program::global, Value::ofPosition(worldPointOf(turn.level(), input.to)), 1);
        break;
    case Input::Kind::Walk:
    case Input::Kind::Stand:
    case Input::Kind::Hold: drive(turn, input); break;
    case Input::Kind::Throw: throwNoise(turn, input.to); break;
    case Input::Kind::Attack: attackNearest(turn); break;
    case Input::Kind::Set: setByHand(turn, input); break;
    default: {
        Event event = turn.eventNamed(symbolOf(input.name));
        event.sender = nobody;
        turn.send(turn.self(), event);
        announceToDoors(turn.state(), event.name);
    }
    }
}

void steer(Turn& turn)
{
    Actor& actor = turn.actor();
    if (actor.machine && !actor.wasSent)
        return;
    if (turn.healthOf(turn.self()) <= 0) {
        dropSteering(actor);
        turn.cancelOrder();
    } else if (actor.side && actor.side->held) {
        keepHolding(actor);
    } else if (actor.steering) {
        walkOn(turn);
    } else if (!actor.wasSent && turn.role().route != nullptr) {
        followRoute(turn, *turn.role().route, Program::global, 1, actor.routeMemory);
    }
    if (!actor.machine || actor.walker.status() == Walker::Status::Walking)
        return;
    actor.wasSent = actor.sneaks = false;
    turn.cancelOrder();
    if (const auto own = std::exchange(actor.deferred, std::nullopt))
        turn.order(own->state, own->place, own->pace, own->within);
}

} // namespace waywright
