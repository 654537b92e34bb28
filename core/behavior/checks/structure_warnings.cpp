#include "core/behavior/checks/warnings.h"
#include "core/behavior/state_path.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::span<const CompiledTransition> transitionsOf(int state, const Program& program)
{
    const IndexRange range = program.states[state].transitions;
    return std::span(program.transitions).subspan(range.begin, range.end - range.begin);
}

bool stopsTheMachine(int state, const Program& program)
{
    return program.states[state].isFinal && program.states[state].parent == Program::global;
}

template <typename MayTake>
std::vector<bool> reachableStates(const Program& program, MayTake mayTake)
{
    std::vector<bool> isReached(program.states.size());
    for (std::vector<int> pending{Program::global}; !pending.empty();) {
        const int state = pending.back();
        pending.pop_back();
        if (state < 0 || isReached[state])
            continue;
        isReached[state] = true;
        pending.push_back(program.states[state].initial);
        const IndexRange range = program.states[state].transitions;
        for (int index = range.begin; index < range.end && !stopsTheMachine(state, program); ++index) {
            if (mayTake(index))
                pending.push_back(program.transitions[index].target);
        }
    }
    return isReached;
}

/// By a transition of its own, of a state that it is in, or a global one.
bool canBeLeft(int state, const Program& program)
{
    const auto leadsAway = [&](const CompiledTransition& transition) { return transition.target != state; };
    const int parent = program.states[state].parent;
    return std::ranges::any_of(transitionsOf(state, program), leadsAway) ||
           (parent == Program::global ? std::ranges::any_of(transitionsOf(parent, program), leadsAway)
                                      : canBeLeft(parent, program));
}

const std::string& variableIn(int slot, const Program& program)
{
    return std::ranges::find(program.variables, slot, &CompiledVariable::slot)->name;
}

} // namespace

void warnOfStructure(const Behavior& behavior, const Program& program, Problems& problems)
{
    const std::vector<bool> isReached = reachableStates(program, [](int) { return true; });
    std::vector<bool> isSettled(program.states.size()); // Warned of or final: its substates need no word.
    for (int index = 1; index < std::ssize(program.states); ++index) {
        const std::string& path = program.statePaths[index];
        const int parent = program.states[index].parent;
        const auto warn = [&](std::string code, const std::string& message) {
            isSettled[index] = true;
            problems.push_back({Severity::Warning,
                                std::move(code),
                                {findState(behavior.global, path)->origin, message},
                                {Subject::Kind::State, behavior.name, path}});
        };
        isSettled[index] = isSettled[parent] || program.states[index].isFinal;
        if (!isReached[index] && isReached[parent])
            warn("unreachable-state",
                 fmt::format("nothing leads to '{}'; add a transition to it, or delete it", path));
        else if (!isSettled[index] && !canBeLeft(index, program) &&
                 std::ranges::count(program.states, parent, &CompiledState::parent) > 1)
            warn("no-exit",
                 fmt::format("an NPC can never leave '{}'; add a transition out of it, or mark it final",
                             path));
    }
}

std::vector<bool> statesReachedWithoutEvents(const Program& program)
{
    // A condition that reads the last event is taken to wait for one.
    return reachableStates(program, [&](int index) {
        return program.transitions[index].event == Symbol::Empty &&
               program.conditionTexts[index].find("event_") == std::string::npos;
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
