#include "core/behavior/program.h"

#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"

namespace waywright {
namespace {

/// Whether `state` is on the way from a transition's domain down to one of these innermost states.
bool isCrossed(const Program& program, int transition, int first, const std::vector<int>& others, int state)
{
    const auto isInside = [&](int leaf) { return program.contains(state, leaf); };
    return state > program.transitions[transition].domain &&
           (isInside(first) || std::ranges::any_of(others, isInside));
}

} // namespace

int Program::findState(std::string_view path) const
{
    const auto found = std::ranges::find(statePaths, path);
    return found == statePaths.end() ? -1 : static_cast<int>(found - statePaths.begin());
}

int Program::findTransition(const Subject& subject) const
{
    const int state =
        subject.kind == Subject::Kind::Transition && subject.owner == name ? findState(subject.name) : -1;
    const IndexRange range = state < 0 ? IndexRange() : states[state].transitions;
    for (int index = range.begin; index < range.end; ++index) {
        if (transitions[index].listedAt == subject.index)
            return index;
    }
    return -1;
}

Subject Program::subjectOf(int transition) const
{
    if (transitions[transition].isOption())
        return {Subject::Kind::State, name, statePaths[transitions[transition].target]};
    return {Subject::Kind::Transition, name, statePaths[transitions[transition].source],
            transitions[transition].listedAt};
}

std::string Program::targetName(int transition) const
{
    const CompiledTransition& edge = transitions[transition];
    if (edge.target == CompiledTransition::previous)
        return std::string(previousTarget);
    return edge.isOption() ? lastNameOf(statePaths[edge.target])
                           : spellingOfTarget(statePaths[edge.source], statePaths[edge.target]);
}

std::optional<std::string> Program::constantTextAt(int node) const
{
    if (nodes[node].op != ExpressionNode::Op::Constant || nodes[node].type != Type::Text)
        return std::nullopt;
    return textOf(Value{Type::Text, glm::dvec3(nodes[node].constant)}.symbol(), texts);
}

std::string Program::titleOf(int transition) const
{
    const int source = transitions[transition].source;
    return (source == global ? "any state" : statePaths[source]) + " → " + targetName(transition);
}

std::string_view Program::sourceOf(int node) const
{
    const ExpressionNode& part = nodes[node];
    return std::string_view(sources[part.source]).substr(part.begin, part.end - part.begin);
}

std::vector<int> Program::operandsOf(int node) const
{
    const ExpressionNode& part = nodes[node];
    if (part.count > 0)
        return {operands.begin() + part.right, operands.begin() + part.right + part.count};
    if (part.op <= Op::Variable || part.op >= Op::Sense)
        return {};
    return part.right >= 0 ? std::vector{part.left, part.right} : std::vector{part.left};
}

int Program::substateToward(int outer, int inner) const
{
    while (states[inner].parent != outer)
        inner = states[inner].parent;
    return inner;
}

std::vector<int> Program::substatesOf(int state) const
{
    std::vector<int> found;
    for (int child = state + 1; child < states[state].end; child = states[child].end)
        found.push_back(child);
    return found;
}

bool Program::enters(const TakenTransition& taken, int state) const
{
    return isCrossed(*this, taken.transition, taken.to, taken.alsoTo, state);
}

bool Program::leaves(const TakenTransition& taken, int state) const
{
    return isCrossed(*this, taken.transition, taken.from, taken.alsoFrom, state);
}

IndexRange Program::takeSlots(int count)
{
    const auto first = static_cast<int>(slots.size());
    slots.resize(slots.size() + count);
    return {first, first + count};
}

void Program::addVariable(const std::string& variable, const Literal& initial)
{
    const IndexRange taken = takeSlots(widthOf(typeOf(initial)));
    const Value value = valueOf(initial);
    std::copy_n(&value.data.x, taken.size(), &slots[taken.begin]);
    variables.push_back({variable, initial, taken.begin, isTeamVariableName(variable)});
    sharesVariables |= variables.back().isOfTeam;
    if (const auto* text = std::get_if<std::string>(&initial))
        intern(*text);
}

} // namespace waywright
