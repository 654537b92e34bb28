#include "core/simulation/turn.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/commands.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {

Turn::Turn(const LoadedLevel& loaded, WorldState& state, EntityId self, Happenings* happenings)
    : SenseContext(loaded, state, self, state.actors[self].sightings, state.random,
                   state.actors[self].replayed.answersUsed),
      m_changing(state), m_happenings(happenings)
{
}

void Turn::act(const ActionRequest& request)
{
    const bool isStandard = request.action < std::ssize(standardActions());
    if (!isStandard)
        noteGamesAction(request);
    if (!loaded().isActionReplaced[request.action]) {
        if (isStandard)
            runStandardAction(request);
    } else if (loaded().game != nullptr) {
        loaded().game->act(*this, request);
    } else if (const std::string& name = loaded().vocabulary.actions[request.action].name;
               !replayNextAction(symbolOf(name), &request) && isStandard && name == "log") {
        runStandardAction(request);
    }
}

void Turn::runStandardAction(const ActionRequest& request)
{
    const StandardAction& action = standardActions()[request.action];
    if (action.steers && actor().control.wasSent) {
        actor().control.deferred.reset();
        return;
    }
    std::vector<Value> storage;
    ActionRequest inWorld = request;
    inWorld.arguments = withWorldPoints(request.arguments, storage);
    action.run(*this, inWorld);
}

bool Turn::replayNextAction(Symbol name, const ActionRequest* request)
{
    ReplayedCalls& replayed = actor().replayed;
    if (!replayed.calls)
        return false;
    const auto& actions = replayed.calls->actions;
    const auto action = std::ranges::find(actions, ++replayed.actionsDone, &GameAction::ordinal);
    if (action == actions.end() || (action->name != name && action->name != Symbol::Empty))
        return false;
    for (const Effect& effect : action->effects)
        apply(effect, request);
    return std::ranges::any_of(
        action->effects, [](const Effect& effect) { return std::holds_alternative<StandardCall>(effect); });
}

void Turn::apply(const Effect& effect, const ActionRequest* request)
{
    if (const auto* assignment = std::get_if<Assignment>(&effect)) {
        std::ignore = applyCommand(loaded(), state(), *assignment, m_happenings);
    } else if (const auto* delivery = std::get_if<Delivery>(&effect)) {
        std::ignore = applyCommand(loaded(), state(), *delivery, m_happenings);
    } else if (const auto* call = std::get_if<StandardCall>(&effect)) {
        if (const int action = findStandardAction(call->name, call->arguments);
            action >= 0 && request != nullptr)
            runStandardAction(
                {action, request->state, call->arguments, request->memory.first(standardMemorySize)});
        else
            SenseContext::apply(effect, request);
    } else if (request != nullptr) {
        std::ranges::copy(std::get<GamesMemory>(effect), request->memory.begin() + standardMemorySize);
    }
}

void Turn::noteGamesAction(const ActionRequest& request) const
{
    // Only the game can do it, so it is logged: once, if it runs on every tick.
    if (const double expectedAt = std::exchange(request.memory.back(), now() + 1);
        m_happenings == nullptr || (expectedAt == now() && now() > 0))
        return;
    std::vector<std::string> arguments;
    for (const Value& argument : request.arguments)
        arguments.push_back(formatLiteral(loaded().literalOf(argument)));
    note(Happening::Kind::Message,
         loaded().vocabulary.actions[request.action].name + "(" + joined(arguments, ", ") + ")");
}

void Turn::stateLeft(int state)
{
    if (loaded().game != nullptr)
        loaded().game->stateLeft(*this, state);
    else
        replayNextAction(Symbol::Empty, nullptr);
    if (actor().order.state == state)
        cancelOrder();
    if (actor().control.deferred && actor().control.deferred->state == state)
        actor().control.deferred.reset();
}

void Turn::setHealth(EntityId entity, double health) const
{
    if (const CompiledVariable* variable = loaded().roles[entity].health)
        state().actors[entity].machine->setVariable(*variable, Value::ofNumber(health));
    else
        state().actors[entity].health = health;
}

void Turn::strike(EntityId target, double damage, double cooldown, double range) const
{
    const Value place = Value::ofEntity(target);
    if (now() < actor().nextAttackAt || healthOf(target) <= 0 || distanceTo(place) > range ||
        !hasLineTo(place, &Prop::blocksMovement))
        return;
    actor().nextAttackAt = now() + loaded().ticksIn(cooldown);
    const double left = std::max(0.0, healthOf(target) - damage);
    setHealth(target, left);
    const Event hit = eventNamed(symbolOf(hitEvent));
    publish(hit);
    send(target, hit);
    note(Happening::Kind::Attack, Hit{target, damage, left});
}

Event Turn::eventNamed(Symbol name, double lifetime) const
{
    return {name, self(), exactPlaceOf(level(), actor().walker.footing()), state().tick,
            state().tick + std::max(1, loaded().ticksIn(lifetime))};
}

void Turn::publish(const Event& event) const
{
    if (loaded().game != nullptr)
        loaded().game->eventRaised(event);
}

void Turn::announce(const Event& event, bool tellsEveryone) const
{
    publish(event);
    for (EntityId id = 0; id < std::ssize(loaded().roles); ++id) {
        // Only NPCs that listen for it get it, to keep the timeline readable.
        const auto& machine = state().actors[id].machine;
        if (id == self() || (tellsEveryone && machine && machine->awaits(event.name)))
            send(id, event);
    }
}

void Turn::send(EntityId receiver, const Event& event) const
{
    auto& machine = state().actors[receiver].machine;
    if (!machine || !state().isPresent(receiver))
        return;
    const Turn theirs(loaded(), state(), receiver, m_happenings);
    const bool isAwaited = machine->awaits(event.name);
    theirs.note(isAwaited ? Happening::Kind::EventReceived : Happening::Kind::EventIgnored, event);
    if (const auto pushedOut = machine->deliver(event))
        theirs.note(Happening::Kind::EventPushedOut, *pushedOut);
}

} // namespace waywright
