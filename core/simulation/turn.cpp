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

ActionStatus Turn::act(const ActionRequest& request)
{
    report(ActionStatus::Succeeded);
    m_hasStepOrdered = false;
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
    if (request.isStep && m_report.status != ActionStatus::Running && m_hasStepOrdered)
        endOrderOfStep(request.state);
    return m_report.status;
}

void Turn::runStandardAction(const ActionRequest& request)
{
    const StandardAction& action = standardActions()[request.action];
    // A region that waits leaves the others to walk.
    const bool usesLegs =
        action.legs != StandardAction::Free &&
        !(action.legs == StandardAction::Waits && role().program->states[request.state].region > 0);
    if (usesLegs && !takeLegs(request.state)) {
        report(ActionStatus::Running);
        return;
    }
    if (usesLegs && action.legs != StandardAction::Goes && actor().control.wasSent) {
        actor().control.deferred.reset();
        report(ActionStatus::Running);
        return;
    }
    std::vector<Value> storage;
    ActionRequest inWorld = request;
    inWorld.arguments = withWorldPoints(request.arguments, storage);
    action.run(*this, inWorld);
    if (!request.isStep || !usesLegs)
        return;
    m_hasStepOrdered = true;
    if (walks(action.legs))
        reportWalk(request);
}

bool Turn::takeLegs(int state)
{
    const Program& program = *role().program;
    const auto outranks = [&](int other) {
        return other > Program::global && other < state && program.areApart(other, state) &&
               actor().machine->isActive(other);
    };
    if (outranks(m_legsTakenBy) ||
        (outranks(actor().order.state) && actor().walker.status() == Walker::Status::Walking))
        return false;
    m_legsTakenBy = state;
    return true;
}

void Turn::reportWalk(const ActionRequest& request)
{
    const MoveOrder& order = actor().order;
    const Value& target = request.arguments[0];
    if (m_report.status == ActionStatus::Failed)
        return;
    if (target.type == Type::Entity && !state().isPresent(target.entity()))
        report(ActionStatus::Failed, "its target is none");
    else if (order.state != request.state || order.awaitsSearch || order.hasFartherToGo)
        report(ActionStatus::Running);
    else if (actor().walker.status() == Walker::Status::Failed)
        report(ActionStatus::Failed, order.plannedGoal
                                         ? "it had no path to " + describePoint(level(), order.goal)
                                         : "it had nowhere to go");
    else
        report(actor().hasArrived() ? ActionStatus::Succeeded : ActionStatus::Running);
}

void Turn::endOrderOfStep(int state) const
{
    if (actor().order.state != state)
        return;
    cancelOrder();
    if (m_report.status == ActionStatus::Failed) {
        actor().order.state = state;
        actor().walker.halt(Walker::Status::Failed);
    }
}

void Turn::charge(std::size_t work)
{
    SenseContext::charge(work);
    state().searchWork += query() == nullptr ? work : 0;
}

void Turn::stepFailed(int state, int step)
{
    note(Happening::Kind::StepFailed, FailedStep{state, step, m_report.reason});
}

void Turn::share(const CompiledVariable& variable, const Value& value)
{
    state().teams.set(role().team, variable, value);
}

void Turn::face(int state, const glm::dvec3& point)
{
    m_gaze = {state, point - actor().walker.position()};
    actor().walker.lookAlong(m_gaze->second);
}

void Turn::settleGaze() const
{
    if (const int walker = actor().order.state;
        m_gaze && walker > Program::global && role().program->areApart(walker, m_gaze->first)) {
        actor().walker.lookAlong(m_gaze->second);
        actor().walker.holdGaze(true);
    }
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
            runStandardAction({action, request->state, call->arguments,
                               request->memory.first(standardMemorySize), request->data, request->isStep});
        else
            SenseContext::apply(effect, request);
    } else if (const auto* reported = std::get_if<ActionReport>(&effect)) {
        m_report = *reported;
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
    actor().tactics.leave(state);
    if (!actor().regionsThatWaited.empty())
        std::erase(actor().regionsThatWaited, regionOf(state));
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

ActionReport Turn::strike(EntityId target, double damage, double cooldown, double range) const
{
    const Value place = Value::ofEntity(target);
    if (healthOf(target) <= 0)
        return {ActionStatus::Failed, "there was nobody to hit"};
    if (now() < actor().nextAttackAt)
        return {ActionStatus::Running};
    if (distanceTo(place) > range || !hasLineTo(place, &Prop::blocksMovement))
        return {ActionStatus::Failed, "it could not reach"};
    actor().nextAttackAt = now() + loaded().ticksIn(cooldown);
    const double left = std::max(0.0, healthOf(target) - damage);
    setHealth(target, left);
    const Event hit = eventNamed(symbolOf(hitEvent));
    publish(hit, {.target = target});
    send(target, hit);
    note(Happening::Kind::Attack, Hit{target, damage, left});
    return {};
}

Event Turn::eventNamed(Symbol name, double lifetime) const
{
    return {name, self(), exactPlaceOf(level(), actor().walker.footing()), state().tick,
            state().tick + std::max(1, loaded().ticksIn(lifetime))};
}

void Turn::publish(const Event& event, Raising reach) const
{
    reach.name = event.name;
    reach.place = event.position;
    if (event.sender != nobody)
        note(Happening::Kind::EventRaised, reach);
    if (loaded().game != nullptr)
        loaded().game->eventRaised(event);
}

void Turn::announce(const Event& event, bool tellsEveryone) const
{
    publish(event, {tellsEveryone ? Raising::Audience::Listeners : Raising::Audience::One, self()});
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
