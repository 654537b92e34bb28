#include "core/debugger/breakpoints.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using BreakKind = Breakpoint::Kind;

/// Each edge's index and target, in the order that they are compiled.
std::vector<std::pair<int, std::string>> edgesOf(const State& state, const std::string& path)
{
    const auto spelt = [&](const Phrase& target) {
        return spellingOfTarget(path, pathOfTarget(path, target.text));
    };
    std::vector<std::pair<int, std::string>> edges;
    edges.reserve(state.transitions.size() + 1);
    for (int index = 0; index < std::ssize(state.transitions); ++index)
        edges.emplace_back(index, spelt(state.transitions[index].to));
    if (!state.next.empty())
        edges.emplace_back(Subject::nextEdge, spelt(state.next));
    return edges;
}

bool isOnTransition(const Breakpoint& breakpoint, const Program& program, int transition)
{
    const int source = program.transitions[transition].source;
    if (program.transitions[transition].isOption() || program.statePaths[source] != breakpoint.state ||
        program.targetName(transition) != breakpoint.target)
        return false;
    int namesakes = 0;
    for (int earlier = program.states[source].transitions.begin; earlier < transition; ++earlier)
        namesakes += program.targetName(earlier) == breakpoint.target ? 1 : 0;
    return namesakes == breakpoint.namesake;
}

bool isTrippedBy(const Breakpoint& breakpoint, const Happening& happening, const LoadedLevel& loaded)
{
    if (!breakpoint.npc.empty() && breakpoint.npc != loaded.nameOf(happening.actor))
        return false;
    if (breakpoint.kind == BreakKind::Stuck)
        return happening.kind == Happening::Kind::Stuck;
    if (breakpoint.kind == BreakKind::FailedPath)
        return happening.kind == Happening::Kind::PathFailed ||
               (happening.request() != nullptr && !happening.request()->found);
    const TakenTransition* taken = happening.transition();
    const Program* program = taken != nullptr ? loaded.roles[happening.actor].program.get() : nullptr;
    if (taken == nullptr || program->name != breakpoint.behavior)
        return false;
    if (breakpoint.kind == BreakKind::Transition)
        return isOnTransition(breakpoint, *program, taken->transition);
    const int state = program->findState(breakpoint.state);
    return breakpoint.kind == BreakKind::Enter ? program->enters(*taken, state)
                                               : program->leaves(*taken, state);
}

std::optional<std::string> whyStepBreaks(const Breakpoint& breakpoint, const Trace& trace, std::size_t step)
{
    if (breakpoint.kind == BreakKind::SearchF) {
        const auto fAt = [&](std::size_t at) { return trace.rankOf(trace.eventsOf(at).front()).f; };
        if (fAt(step) >= breakpoint.f && (step == 1 || fAt(step - 1) < breakpoint.f))
            return fmt::format("f reached {}", formatRounded(fAt(step)));
        return std::nullopt;
    }
    constexpr std::array verbs{"opened", "improved", "closed", "rejected"};
    for (const TraceEvent& event : trace.eventsOf(step)) {
        if (event.reason != Rejection::NoBetter && trace.concerns(event, breakpoint.cell))
            return fmt::format("the cell {} was {}",
                               formatPoint(glm::dvec3(breakpoint.cell) * trace.limits.voxelSize),
                               verbs[static_cast<std::size_t>(event.kind)]);
    }
    return std::nullopt;
}

/// A condition applies to those whose behavior has the variables that it names.
std::vector<BoundWatch> bindCondition(const Breakpoint& breakpoint, const World& world)
{
    const LoadedLevel& loaded = world.loaded();
    std::vector<BoundWatch> bound;
    std::map<const Program*, Probe::Compiled> probes;
    for (EntityId actor = 0; actor < std::ssize(loaded.roles); ++actor) {
        const Program* program = loaded.roles[actor].program.get();
        if (breakpoint.npc.empty() ? program == nullptr : breakpoint.npc != loaded.nameOf(actor))
            continue;
        if (!probes.contains(program))
            probes.emplace(program,
                           Probe::compile(breakpoint.expression, world, actor).and_then(Probe::asCondition));
        if (const Probe::Compiled& probe = probes.at(program))
            bound.push_back({actor, *probe});
    }
    return bound;
}

} // namespace

std::string describe(const Breakpoint& breakpoint)
{
    const std::string& owner = breakpoint.npc.empty() ? breakpoint.behavior : breakpoint.npc;
    const std::string who = breakpoint.npc.empty() ? "anyone" : breakpoint.npc;
    switch (breakpoint.kind) {
    case BreakKind::Enter: return fmt::format("{} enters {}", owner, breakpoint.state);
    case BreakKind::Leave: return fmt::format("{} leaves {}", owner, breakpoint.state);
    case BreakKind::Transition:
        return fmt::format("{} takes {} → {}", owner,
                           breakpoint.state.empty() ? "any state" : breakpoint.state, breakpoint.target);
    case BreakKind::Expression: return "a condition turns true for " + who;
    case BreakKind::FailedPath: return who + " finds no path";
    case BreakKind::Stuck: return who + " is stuck";
    case BreakKind::SearchCell: return "a search meets " + formatPoint(breakpoint.cell);
    case BreakKind::SearchF: break;
    }
    return "a search reaches f = " + formatRounded(breakpoint.f);
}

Breakpoint breakpointOn(const Subject& subject, const Behavior& resolved)
{
    Breakpoint breakpoint{.behavior = resolved.name, .state = subject.name};
    if (subject.kind != Subject::Kind::Transition)
        return breakpoint;
    breakpoint.kind = BreakKind::Transition;
    std::map<std::string, int> seen;
    for (const auto& [index, target] : edgesOf(*findState(resolved.global, subject.name), subject.name)) {
        if (index == subject.index) {
            breakpoint.target = target;
            breakpoint.namesake = seen[target];
        }
        ++seen[target];
    }
    return breakpoint;
}

std::optional<Subject> subjectOf(const Breakpoint& breakpoint, const Behavior& resolved)
{
    const bool isHere = breakpoint.kind <= BreakKind::Transition && breakpoint.behavior == resolved.name;
    const State* state = isHere ? findState(resolved.global, breakpoint.state) : nullptr;
    if (state == nullptr)
        return std::nullopt;
    if (breakpoint.kind != BreakKind::Transition)
        return Subject{Subject::Kind::State, resolved.name, breakpoint.state};
    int namesakes = 0;
    for (const auto& [index, target] : edgesOf(*state, breakpoint.state)) {
        if (target == breakpoint.target && namesakes++ == breakpoint.namesake)
            return Subject{Subject::Kind::Transition, resolved.name, breakpoint.state, index};
    }
    return std::nullopt;
}

Observers observersFor(const std::vector<Watch>& watches, const std::vector<Breakpoint>& breakpoints,
                       const World& world)
{
    Observers observers;
    for (const Watch& watch : watches) {
        if (const auto bound = bindWatch(watch, world))
            observers.add(bound->probe, bound->actor);
    }
    for (const Breakpoint& breakpoint : breakpoints) {
        if (!breakpoint.isEnabled || breakpoint.kind != BreakKind::Expression)
            continue;
        for (const BoundWatch& bound : bindCondition(breakpoint, world))
            observers.add(bound.probe, bound.actor);
    }
    return observers;
}

ArmedBreakpoints::ArmedBreakpoints(const std::vector<Breakpoint>& breakpoints, const Run& run)
{
    for (const Breakpoint& breakpoint : breakpoints) {
        if (!breakpoint.isEnabled || breakpoint.isInSearch())
            continue;
        if (breakpoint.kind != BreakKind::Expression) {
            m_onHappenings.push_back(breakpoint);
            continue;
        }
        for (const BoundWatch& bound : bindCondition(breakpoint, run.now()))
            m_conditions.push_back(
                {bound, run.observers().valueOf(bound.probe, bound.actor, run.now()).boolean()});
    }
}

std::optional<BreakpointHit> ArmedBreakpoints::check(const Run& run, const Happenings& happenings)
{
    const LoadedLevel& loaded = run.loaded();
    std::optional<BreakpointHit> hit;
    for (const Breakpoint& breakpoint : m_onHappenings) {
        for (const Happening& happening : happenings) {
            if (!hit && isTrippedBy(breakpoint, happening, loaded))
                hit = {breakpoint.kind, happening.actor,
                       loaded.nameOf(happening.actor) + " " + describe(happening, loaded)};
        }
    }
    for (Condition& condition : m_conditions) {
        const auto& [actor, probe] = condition.bound;
        const bool isTrue = run.observers().valueOf(probe, actor, run.now()).boolean();
        if (!std::exchange(condition.wasTrue, isTrue) && isTrue && !hit)
            hit = {BreakKind::Expression, actor,
                   fmt::format("{} turned true for {}", probe.text(), loaded.nameOf(actor))};
    }
    return hit;
}

std::optional<std::pair<std::size_t, std::string>> findSearchHit(const std::vector<Breakpoint>& breakpoints,
                                                                 const Trace& trace, std::size_t from,
                                                                 std::size_t to)
{
    for (std::size_t step = from + 1; step <= std::min(to, trace.stepCount()); ++step) {
        for (const Breakpoint& breakpoint : breakpoints) {
            if (!breakpoint.isEnabled || !breakpoint.isInSearch())
                continue;
            if (auto why = whyStepBreaks(breakpoint, trace, step))
                return std::pair(step, std::move(*why));
        }
    }
    return std::nullopt;
}

} // namespace waywright
