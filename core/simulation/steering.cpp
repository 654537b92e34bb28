#include "core/simulation/steering.h"

#include "core/base/named.h"
#include "core/level/input_checks.h"
#include "core/level/places.h"
#include "core/simulation/doors.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/perception.h"
#include "core/simulation/route_following.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/team_sharing.h"

namespace waywright {
namespace {

void takeOver(Turn& turn)
{
    Actor& actor = turn.actor();
    const MoveOrder& own = actor.order;
    if (!std::exchange(actor.control.wasSent, true) && actor.machine &&
        actor.walker.status() == Walker::Status::Walking)
        actor.control.deferred = {
            own.state,    own.quarry == nobody ? Value::ofPosition(own.goal) : Value::ofEntity(own.quarry),
            own.pace,     own.within,
            own.ifNoPath, own.watcher};
    turn.rules().stopDriving(actor);
    turn.cancelOrder();
    actor.stopYielding();
}

void throwNoise(Turn& turn, const glm::dvec3& place)
{
    const glm::dvec3 to = worldPointOf(turn.level(), place);
    Event noise = turn.eventNamed(symbolOf(noiseEvent));
    noise.position = place;
    turn.publish(noise, {.audience = Raising::Audience::Earshot, .radius = by_hand::noiseRadius});
    for (EntityId other = 0; other < std::ssize(turn.loaded().roles); ++other) {
        if (other != turn.self() && reaches(turn, Value::ofPosition(to), other, by_hand::noiseRadius))
            turn.send(other, noise);
    }
}

void attackNearest(Turn& turn)
{
    Value nearest = Value::ofEntity(nobody);
    for (EntityId id = 0; id < std::ssize(turn.loaded().roles); ++id) {
        const Value other = Value::ofEntity(id);
        const bool isAlly = id == turn.self() || (turn.role().team != Symbol::Empty &&
                                                  turn.loaded().roles[id].team == turn.role().team);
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
        assignVariable(turn.loaded(), turn.state(), turn.self(), *variable,
                       valueIn(turn.loaded(), turn.state(), input.value));
    else if (const auto* number = std::get_if<double>(&input.value);
             number != nullptr && input.name == "health")
        turn.setHealth(turn.self(), *number);
}

} // namespace

void by_hand::walkOn(Turn& turn)
{
    Actor& actor = turn.actor();
    std::optional<glm::dvec3>& steering = actor.control.steering;
    const glm::dvec3 here = actor.walker.nextFooting();
    if (steering) {
        steering = actor.walker.carried(*steering);

        actor.walker.lookAlong(*steering);
    }
    actor.order = {.state = Program::global,
                   .goal = here,
                   .pace = actor.control.sneaks ? sneakingPace : 1,
                   .plannedGoal = here};
    actor.walker.follow({here});
}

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
        turn.actor().control.sneaks = false;
        turn.order(Program::global, Value::ofPosition(worldPointOf(turn.level(), input.to)), 1);
        break;
    case Input::Kind::Walk:
    case Input::Kind::Stand:
    case Input::Kind::Hold:
        takeOver(turn);
        turn.actor().control.sneaks = input.sneaks;
        turn.rules().drive(turn, input);
        break;
    case Input::Kind::Throw: throwNoise(turn, input.to); break;
    case Input::Kind::Attack: attackNearest(turn); break;
    case Input::Kind::Set: setByHand(turn, input); break;
    default: {
        Event event = turn.eventNamed(symbolOf(input.name));
        event.sender = nobody;
        for (const Variable& datum : input.data)
            event.data.push_back({symbolOf(datum.name), valueIn(turn.loaded(), turn.state(), datum.value)});
        turn.publish(event, {});
        turn.send(turn.self(), event);
        announceToDoors(turn.state(), event.name);
    }
    }
}

void steer(Turn& turn)
{
    Actor& actor = turn.actor();
    if (actor.machine && !actor.control.wasSent)
        return;
    if (turn.healthOf(turn.self()) <= 0) {
        turn.rules().stopDriving(actor);
        turn.cancelOrder();
    } else if (!turn.rules().keepDriving(turn) && !actor.control.wasSent && !actor.walker.gamesPose() &&
               turn.role().route != nullptr) {
        followRoute(turn, *turn.role().route, Program::global, 1, actor.control.routeMemory);
    }
    if (!actor.machine || actor.walker.status() == Walker::Status::Walking)
        return;
    actor.control.wasSent = actor.control.sneaks = false;
    turn.cancelOrder();
    if (const auto own = std::exchange(actor.control.deferred, std::nullopt))
        turn.order(*own);
}

} // namespace waywright
