#include "core/behavior/program.h"

#include "core/behavior/state_path.h"

namespace waywright {
namespace {

/// Whether `state` is on the way from the transition's group down to `innermost`.
bool isCrossed(const Program& program, const TakenTransition& taken, int innermost, int state)
{
    const int group =
        std::max(program.states[program.transitions[taken.transition].source].parent, Program::global);
    for (; innermost != group; innermost = program.states[innermost].parent) {
        if (innermost == state)
            return true;
    }
    return false;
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
    return {Subject::Kind::Transition, name, statePaths[transitions[transition].source],
            transitions[transition].listedAt};
}

std::string Program::targetName(int transition) const
{
    const int target = transitions[transition].target;
    return target == CompiledTransition::previous ? std::string(previousTarget)
                                                  : lastNameOf(statePaths[target]);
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

bool Program::enters(const TakenTransition& taken, int state) const
{
    return isCrossed(*this, taken, taken.to, state);
}

bool Program::leaves(const TakenTransition& taken, int state) const
{
    return isCrossed(*this, taken, taken.from, state);
}

} // namespace waywright
