#include "core/base/text.h"
#include "core/behavior/state_path.h"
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

/// Generous: any text that an action or a variable holds might be raised, by Waywright or by the game.
std::set<std::string> eventsRaisedIn(const Project& project, const CheckedBehaviors& behaviors)
{
    std::set<std::string> events(project.settings.events.begin(), project.settings.events.end());
    events.insert(std::string(hitEvent));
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
    const auto addFrom = [&](std::string_view, const Actions& actions) {
        for (const Action& action : actions) {
            if (action.name == "make_noise")
                events.insert(std::string(noiseEvent));
            for (const Argument& argument :
                 action.name == "log" ? std::vector<Argument>() : action.arguments) {
                const std::string& text = argument.value.text;
                events.insert(text.size() > 2 && (text[0] == '\'' || text[0] == '"')
                                  ? text.substr(1, text.size() - 2)
                                  : text);
            }
        }
    };
    for (const CheckedBehavior& behavior : behaviors) {
        addTextValues(behavior.resolved.variables, events);
        forEachState(behavior.resolved.global,
                     [&](const State& state, const std::string&) { forEachActionList(state, addFrom); });
    }
    return events;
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

void warnOfUnraisedEvents(const Level& level, const std::set<std::string>& raised, Problems& problems)
{
    for (const Prop& prop : level.props) {
        const Door door = prop.door.value_or(Door());
        for (const std::string& event : std::set{door.opensOn, door.closesOn}) {
            if (!event.empty() && !raised.contains(event))
                problems.push_back(
                    unraisedEvent(event, prop.origin, {Subject::Kind::Prop, level.name, prop.name}));
        }
    }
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

/// The longest that `raise` lets each event wait, in seconds. The empty name stands for events that it takes
/// from a variable.
std::map<std::string, double> lifetimesIn(const CheckedBehaviors& behaviors)
{
    std::map<std::string, double> lifetimes;
    for (const auto& [resolved, program] : behaviors) {
        for (const CompiledAction& action :
             program ? std::span(program->actions) : std::span<const CompiledAction>()) {
            if (standardNameOf(action) != "raise")
                continue;
            const ExpressionNode& lifetime = program->nodes[program->operands[action.operands.begin + 3]];
            double& longest =
                lifetimes[program->constantTextAt(program->operands[action.operands.begin]).value_or("")];
            longest =
                std::max(longest, lifetime.op == ExpressionNode::Op::Constant ? lifetime.constant : HUGE_VAL);
        }
    }
    return lifetimes;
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
            if (transition.event.empty() || transition.holdFor <= lifetime)
                continue;
            problems.push_back(
                {Severity::Warning,
                 "event-too-brief",
                 {transition.origin,
                  fmt::format(
                      "the event '{}' waits {} s, but 'for' needs {} s, counted from when {}, so an early "
                      "event is lost; to act some time after an event, take it into a state that waits",
                      transition.event, formatNumber(lifetime), formatNumber(transition.holdFor),
                      transition.when.empty() ? "the state began" : "the condition came true")},
                 {Subject::Kind::Transition, behavior.name, path, index}});
        }
    });
}

} // namespace

void warnOfEvents(const Project& project, const CheckedBehaviors& behaviors, Problems& problems)
{
    const std::set<std::string> raised = eventsRaisedIn(project, behaviors);
    const std::map<std::string, double> lifetimes = lifetimesIn(behaviors);
    for (const auto& [resolved, program] : behaviors) {
        if (!program)
            continue;
        warnOfUnraisedEvents(resolved, raised, problems);
        warnOfBriefEvents(resolved, lifetimes, problems);
        for (const int node : unawaitedEventNamesFrom(0, *program)) {
            const std::string name = *program->constantTextAt(node);
            problems.push_back(
                {Severity::Warning,
                 "unawaited-event",
                 {resolved.global.origin,
                  fmt::format("event_name is never '{}', since no transition takes that event{}", name,
                              suggestionFor(name, eventsAwaitedBy(*program)))},
                 {Subject::Kind::Behavior, resolved.name}});
        }
    }
    for (const auto& [name, level] : project.levels)
        warnOfUnraisedEvents(*level, raised, problems);
}

} // namespace waywright
