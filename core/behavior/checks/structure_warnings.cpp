#include "core/behavior/checks/warnings.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

#include <fmt/core.h>

namespace waywright {
namespace {

bool stopsTheMachine(int state, const Program& program)
{
    return program.states[state].isFinal && program.states[state].parent == Program::global;
}

template <typename MayTake>
std::vector<bool> reachableStates(const Program& program, MayTake mayTake)
{
    std::vector<bool> isReached(program.states.size());
    std::vector<bool> isStarted(program.states.size()); // Entered with no word on where to go inside it.
    for (std::vector<std::pair<int, bool>> pending{{Program::global, true}}; !pending.empty();) {
        const auto [state, starts] = pending.back();
        pending.pop_back();
        if (state < 0)
            continue;
        const CompiledState& compiled = program.states[state];
        if (starts && !isStarted[state]) {
            isStarted[state] = true;
            pending.emplace_back(compiled.initial, true);
        }
        if (isReached[state])
            continue;
        isReached[state] = true;
        pending.emplace_back(compiled.parent, false);
        for (const int substate : program.substatesOf(state)) {
            if (compiled.isParallel || (compiled.options.size() > 0 && program.states[substate].score >= 0))
                pending.emplace_back(substate, true);
        }
        for (int index = compiled.transitions.begin; index < compiled.transitions.end; ++index) {
            const CompiledTransition& transition = program.transitions[index];
            if (!stopsTheMachine(state, program) && mayTake(index))
                pending.emplace_back(transition.target >= 0 ? transition.target
                                                            : program.states[transition.domain].initial,
                                     true);
        }
    }
    return isReached;
}

/// For each state: by a transition or a choice of a state that it is in, or by one that starts inside it.
std::vector<bool> statesThatCanBeLeft(const Program& program)
{
    std::vector<bool> isLeft(program.states.size());
    // The first and the last target of each state, and then also of those round it.
    std::vector<int> first(program.states.size(), std::numeric_limits<int>::max());
    std::vector<int> last(program.states.size(), CompiledTransition::previous);
    for (const CompiledTransition& transition : program.transitions) {
        if (!transition.isOption() &&
            (transition.source == Program::global || transition.target > transition.source)) {
            first[transition.source] = std::min(first[transition.source], transition.target);
            last[transition.source] = std::max(last[transition.source], transition.target);
        }
        for (int state = transition.source; state != transition.domain; state = program.states[state].parent)
            isLeft[state] = isLeft[state] || !program.contains(state, transition.target);
    }
    for (int state = 1; state < std::ssize(program.states); ++state) {
        const CompiledState& compiled = program.states[state];
        const bool isLeftFromAbove = first[compiled.parent] < state || last[compiled.parent] >= compiled.end;
        first[state] = std::min(first[state], first[compiled.parent]);
        last[state] = std::max(last[state], last[compiled.parent]);
        const bool isChosenOver = program.states[compiled.parent].options.size() > 0 &&
                                  (compiled.score >= 0 || compiled.criteria >= 0);
        isLeft[state] = isLeft[state] || isLeft[compiled.parent] || isLeftFromAbove || isChosenOver;
    }
    return isLeft;
}

/// Whether `step_failed` and `steps_done` have any steps to be about.
std::optional<std::string_view> senseWithoutSteps(int state, const Program& program)
{
    const CompiledState& compiled = program.states[state];
    const auto hasSteps = [](const CompiledState& each) { return each.progress >= 0; };
    const auto nodes = std::span(program.nodes).subspan(compiled.nodes.begin, compiled.nodes.size());
    if (!hasSteps(compiled) && std::ranges::count(nodes, Op::StepsDone, &ExpressionNode::op) > 0)
        return "steps_done";
    if (compiled.testsFailure &&
        std::ranges::none_of(std::span(program.states).subspan(state, compiled.end - state), hasSteps))
        return "step_failed";
    return std::nullopt;
}

/// The first region of a state that nothing can finish, or -1.
int endlessRegionOf(int state, const Program& program)
{
    const auto canFinish = [&](int each) {
        return program.states[each].isFinal || program.states[each].criteria >= 0;
    };
    const auto endsRegion = [&](int each) { return canFinish(each) && !program.states[each].hasNext; };
    for (const int region : program.substatesOf(state)) {
        if (!canFinish(region) && std::ranges::none_of(program.substatesOf(region), endsRegion))
            return region;
    }
    return -1;
}

const std::string& variableIn(int slot, const Program& program)
{
    return std::ranges::find(program.variables, slot, &CompiledVariable::slot)->name;
}

} // namespace

void warnOfStructure(const Behavior& behavior, const Program& program, Problems& problems)
{
    const std::vector<bool> isReached = reachableStates(program, [](int) { return true; });
    const std::vector<bool> canBeLeft = statesThatCanBeLeft(program);
    std::vector<bool> isSettled(program.states.size()); // Warned of or final: its substates need no word.
    int index = -1;
    forEachState(behavior.global, [&](const State& source, const std::string& path) {
        const CompiledState& state = program.states[++index];
        const auto warn = [&](std::string code, const Origin& origin, const std::string& message) {
            problems.push_back({Severity::Warning,
                                std::move(code),
                                {origin, message},
                                {Subject::Kind::State, behavior.name, path}});
        };
        if (const auto sense = senseWithoutSteps(index, program))
            warn("no-steps", source.origin,
                 fmt::format(
                     "'{}' is never true here, as this state has no steps; ask it in the state that has them",
                     *sense));
        if (index == Program::global)
            return;
        if (stopsTheMachine(index, program) && !source.steps.empty())
            warn("unreachable-step", source.steps.front().origin,
                 fmt::format("the behavior stops as it enters '{}', so these steps never run; put them under "
                             "'enter', or in a state before this one",
                             path));
        if (const int region =
                state.isParallel && state.hasNext && source.criteria.empty() && source.steps.empty()
                    ? endlessRegionOf(index, program)
                    : -1;
            region >= 0)
            warn("never-finishes", source.next.origin,
                 fmt::format("'next' waits for all regions, and '{}' never finishes; give it a final "
                             "substate, or 'criteria: true'",
                             program.statePaths[region]));
        const CompiledState& parent = program.states[state.parent];
        if (state.score >= 0 && parent.options.size() == 0)
            warn("unused-score", source.score.origin,
                 fmt::format("nothing chooses '{}' by its score; give the state that holds it 'select: best'",
                             path));
        const bool isUnreached = !isReached[index] && isReached[state.parent];
        const bool hasAlternatives =
            !parent.isParallel && (index > state.parent + 1 || state.end < parent.end);
        const bool endsItsRegion =
            state.criteria >= 0 && program.regions[state.region] == state.parent && state.region > 0;
        const bool isTrap = !isSettled[state.parent] && !state.isFinal && !endsItsRegion &&
                            !canBeLeft[index] && hasAlternatives;
        if (isUnreached)
            warn("unreachable-state", source.origin,
                 fmt::format("nothing leads to '{}'; add a transition to it, or delete it", path));
        else if (isTrap)
            warn("no-exit", source.origin,
                 fmt::format("an NPC can never leave '{}'; add a transition out of it, or mark it final",
                             path));
        isSettled[index] = isSettled[state.parent] || state.isFinal || isUnreached || isTrap;
    });
}

std::vector<bool> statesReachedWithoutEvents(const Program& program)
{
    // A condition that reads the last event is taken to wait for one.
    return reachableStates(program, [&](int index) {
        return program.transitions[index].event == Symbol::Empty &&
               program.conditionTexts[index].find("event_") == std::string::npos &&
               program.conditionTexts[index].find(eventPrefix) == std::string::npos;
    });
}

std::set<std::string> variablesSetBy(const CompiledState& state, const Program& program)
{
    std::set<std::string> names;
    for (int index = state.enter.begin; index < state.exit.end; ++index) {
        if (const CompiledAction& action = program.actions[index];
            action.action == CompiledAction::assignment)
            names.insert(variableIn(action.slots.begin, program));
    }
    return names;
}

std::set<std::string> variablesUsedBy(const Program& program)
{
    std::set<std::string> names;
    for (const ExpressionNode& node : program.nodes) {
        if (node.op == ExpressionNode::Op::Variable)
            names.insert(variableIn(node.left, program));
    }
    for (const CompiledState& state : program.states)
        names.merge(variablesSetBy(state, program));
    return names;
}

} // namespace waywright
