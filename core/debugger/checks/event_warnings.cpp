#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/debugger/checks/behavior_warnings.h"
#include "core/debugger/checks/level_names.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/worlds.h"

#include <fmt/format.h>

namespace waywright {
namespace {

void addTextValues(const std::vector<Variable>& variables, std::set<std::string>& texts)
{
    for (const Variable& variable : variables) {
        if (const auto* text = std::get_if<std::string>(&variable.value))
            texts.insert(*text);
    }
}

void addTextArguments(const Actions& actions, std::set<std::string>& texts)
{
    for (const Action& action : actions) {
        if (action.name == "make_noise")
            texts.insert(std::string(noiseEvent));
        for (const Argument& argument :
             action.name == "log" ? std::span<const Argument>() : action.arguments) {
            const std::string& text = argument.value.text;
            texts.insert(text.size() > 2 && (text[0] == '\'' || text[0] == '"')
                             ? text.substr(1, text.size() - 2)
                             : text);
        }
    }
}

Problem unraisedEvent(const std::string& event, const Origin& origin, Subject subject)
{
    return {
        Severity::Warning,
        "unraised-event",
        {origin, fmt::format("nobody raises the event '{}'; raise it somewhere, or list it among the game's "
                             "events in the project's settings",
                             event)},
        std::move(subject)};
}

void warnOfUnraisedEvents(const Behavior& behavior, const std::set<std::string>& raised, Problems& problems)
{
    forEachState(behavior.global, [&](const State& state, const std::string& path) {
        for (int index = 0; index < std::ssize(state.transitions); ++index) {
            const Transition& transition = state.transitions[index];
            if (!transition.event.empty() && !raised.contains(transition.event))
                problems.push_back(unraisedEvent(transition.event, transition.origin,
                                                 {Subject::Kind::Transition, behavior.name, path, index}));
        }
    });
}

void warnOfBriefEvents(const Behavior& behavior, const std::map<std::string, double>& lifetimes,
                       Problems& problems)
{
    const auto lifetimeOf = [&](const std::string& event, double otherwise) {
        return lifetimes.contains(event) ? lifetimes.at(event) : otherwise;
    };
    forEachState(behavior.global, [&](const State& state, const std::string& path) {
        for (int index = 0; index < std::ssize(state.transitions); ++index) {
            const Transition& transition = state.transitions[index];
            const double lifetime =
                std::max(lifetimeOf(transition.event, usualEventLifetime), lifetimeOf("", 0));
            if (transition.event.empty() || transition.holdFor <= lifetime + transition.delay)
                continue;
            problems.push_back(
                {Severity::Warning,
                 "event-too-brief",
                 {transition.origin,
                  fmt::format(
                      "the event '{}' waits {} s, but 'for' needs {} s, counted from when {}, so an early "
                      "event is lost; to act some time after an event, use 'delay' in place of 'for'",
                      transition.event, formatNumber(lifetime), formatNumber(transition.holdFor),
                      transition.when.empty() ? "the state began" : "the condition came true")},
                 {Subject::Kind::Transition, behavior.name, path, index}});
        }
    });
}

void collectDataRead(int root, const Program& program, std::set<std::string>& names)
{
    for (std::vector<int> pending{root}; !pending.empty();) {
        const int node = pending.back();
        pending.pop_back();
        if (program.nodes[node].op == Op::EventDatum)
            names.insert(textOf(Value::ofNumber(program.nodes[node].constant).symbol(), program.texts));
        std::ranges::copy(program.operandsOf(node), std::back_inserter(pending));
    }
}

/// What the actions of the state that it leads to read.
std::set<std::string> dataReadAfter(const CompiledTransition& transition, const Program& program)
{
    std::set<std::string> names;

    if (transition.target < 0)
        return names;
    const CompiledState& target = program.states[transition.target];
    for (int index = target.enter.begin; index < target.exit.begin; ++index) {
        const IndexRange operands = program.actions[index].operands;
        for (int operand = operands.begin; operand < operands.end; ++operand)
            collectDataRead(program.operands[operand], program, names);
    }
    return names;
}

void warnOfMissingData(const CheckedBehavior& behavior, const RaisedEvents& raised, Problems& problems)
{
    const Program& program = *behavior.program;
    const auto carries = [&](const std::string& event, const std::string& datum) {
        return raised.data.contains(event) && raised.data.at(event).contains(datum);
    };
    std::set<std::string> awaited;
    for (const CompiledTransition& transition : program.transitions)
        awaited.insert(textOf(transition.event, program.texts));
    // A state may read what an earlier event carried, and a condition only its own.
    const auto dataNeededBy = [&](const CompiledTransition& transition) {
        std::set<std::string> names = dataReadAfter(transition, program);
        std::erase_if(names, [&](const std::string& datum) {
            return std::ranges::any_of(awaited,
                                       [&](const std::string& event) { return carries(event, datum); });
        });
        if (transition.when >= 0)
            collectDataRead(transition.when, program, names);
        return names;
    };
    int state = -1;
    forEachState(behavior.resolved.global, [&](const State& source, const std::string&) {
        int index = program.states[++state].transitions.begin - 1;
        for (const Transition& transition : source.transitions) {
            if (++index; transition.event.empty() || !raised.names.contains(transition.event))
                continue;
            for (const std::string& datum : dataNeededBy(program.transitions[index])) {
                if (!carries(transition.event, datum) && !carries("", datum))
                    problems.push_back({Severity::Warning,
                                        "missing-data",
                                        {transition.origin,
                                         fmt::format("'{0}{1}' is read after the event '{2}', which never "
                                                     "carries it; give '{1}' as data where '{2}' is raised",
                                                     eventPrefix, datum, transition.event)},
                                        program.subjectOf(index)});
            }
        }
    });
}

} // namespace

void RaisedEvents::add(const RaisedEvents& more)
{
    names.insert(more.names.begin(), more.names.end());
    for (const auto& [event, seconds] : more.lifetimes)
        lifetimes[event] = std::max(lifetimes[event], seconds);
    for (const auto& [event, carried] : more.data)
        data[event].insert(carried.begin(), carried.end());
}

RaisedEvents eventsRaisedBy(const CheckedBehavior& behavior)
{
    const auto& [resolved, program] = behavior;
    RaisedEvents raised;
    addTextValues(resolved.variables, raised.names);
    forEachState(resolved.global, [&](const State& state, const std::string&) {
        forEachActionList(state, [&](std::string_view, const Actions& actions) {
            addTextArguments(actions, raised.names);
        });
    });
    for (const CompiledAction& action :
         program ? std::span(program->actions) : std::span<const CompiledAction>()) {
        if (standardNameOf(action) != "raise")
            continue;
        const std::string event =
            program->constantTextAt(program->operands[action.operands.begin]).value_or("");
        const ExpressionNode& lifetime = program->nodes[program->operands[action.operands.begin + 3]];
        double& longest = raised.lifetimes[event];
        longest = std::max(longest, lifetime.op == Op::Constant ? lifetime.constant : HUGE_VAL);
        for (const Symbol datum : action.data)
            raised.data[event].insert(textOf(datum, program->texts));
    }
    return raised;
}

RaisedEvents eventsRaisedOutsideBehaviors(const Project& project)
{
    RaisedEvents raised{.names = {project.settings.events.begin(), project.settings.events.end()}};
    std::set<std::string>& events = raised.names;
    events.insert(std::string(hitEvent));
    for (const Variable& datum : project.settings.eventData)
        raised.data[""].insert(datum.name);
    for (const auto& [name, level] : project.levels) {
        for (const Spawn& spawn : level->spawns)
            addTextValues(spawn.variables, events);
        if (findNamed(level->spawns, playerName) != nullptr) // Who can throw one.
            events.insert(std::string(noiseEvent));
        for (const std::string_view event : kindOf(*level).rules().ownEvents())
            events.emplace(event);
        for (const Zone& zone : level->zones)
            events.insert(zone.event);
        for (const Route& route : level->routes) {
            for (const Waypoint& waypoint : route.waypoints)
                events.insert(waypoint.event);
        }
    }
    return raised;
}

void warnOfDoorEvents(const Level& level, const RaisedEvents& raised, Problems& problems)
{
    for (const Prop& prop : level.props) {
        const Door door = prop.door.value_or(Door());
        for (const std::string& event : std::set{door.opensOn, door.closesOn}) {
            if (!event.empty() && !raised.names.contains(event))
                problems.push_back(
                    unraisedEvent(event, prop.origin, {Subject::Kind::Prop, level.name, prop.name}));
        }
    }
}

void warnOfEvents(const CheckedBehavior& behavior, const RaisedEvents& raised, Problems& problems)
{
    const auto& [resolved, program] = behavior;
    warnOfUnraisedEvents(resolved, raised.names, problems);
    warnOfBriefEvents(resolved, raised.lifetimes, problems);
    warnOfMissingData(behavior, raised, problems);
    for (const int node : unawaitedEventNamesFrom(0, *program)) {
        const std::string name = *program->constantTextAt(node);
        problems.push_back({Severity::Warning,
                            "unawaited-event",
                            {resolved.global.origin,
                             fmt::format("event_name is never '{}', since no transition takes that event{}",
                                         name, suggestionFor(name, eventsAwaitedBy(*program)))},
                            {Subject::Kind::Behavior, resolved.name}});
    }
}

} // namespace waywright
