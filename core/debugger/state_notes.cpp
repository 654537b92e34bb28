#include "core/debugger/state_notes.h"

#include "core/base/text.h"
#include "core/behavior/state_path.h"

#include <fmt/core.h>

namespace waywright {
namespace {

int activeSubstateOf(const Machine& machine, int state)
{
    return machine.program().substateToward(state, machine.innermostState(state));
}

StateNote noteOnSteps(const Machine& machine, int state)
{
    const std::vector<CompiledStep>& steps = machine.program().states[state].stepList;
    const auto [step, hasFailed] = machine.progressOf(state);
    if (step == std::ssize(steps))
        return {state, StateNote::Kind::Steps, "every step had succeeded"};
    return {state, hasFailed ? StateNote::Kind::FailedStep : StateNote::Kind::Steps,
            fmt::format("step {} of {}, {}, {}", step + 1, steps.size(), steps[step].name,
                        hasFailed ? "failed" : "was running")};
}

StateNote noteOnChoice(const Machine& machine, int state)
{
    const Program& program = machine.program();
    const IndexRange options = program.states[state].options;
    const bool isDrawn = program.states[state].selection == Selection::Random;
    std::vector<std::string> scores;
    scores.reserve(options.size());
    for (int option = options.begin; option < options.end; ++option)
        scores.push_back(program.targetName(option) + " " +
                         formatRounded(machine.scoreOf(program.transitions[option].target), 3));
    const int active = activeSubstateOf(machine, state);
    return {state, StateNote::Kind::Choice,
            fmt::format("{} {}; the {} were {}",
                        machine.ticksIn(active) == 0 ? "it went into" : "it stayed in",
                        lastNameOf(program.statePaths[active]), isDrawn ? "weights" : "scores",
                        joined(scores, ", "))};
}

} // namespace

std::vector<StateNote> notesOnStates(const Machine& machine)
{
    std::vector<int> states = machine.activeStates();
    states.insert(states.begin(), Program::global);
    std::vector<StateNote> notes;
    for (const int state : states) {
        const CompiledState& compiled = machine.program().states[state];
        if (compiled.progress >= 0)
            notes.push_back(noteOnSteps(machine, state));
        if (compiled.options.size() > 0 && machine.innermostState(state) != state)
            notes.push_back(noteOnChoice(machine, state));
    }
    return notes;
}

std::string whyChoiceStands(const Machine& machine, int state)
{
    const Program& program = machine.program();
    const CompiledState& group = program.states[state];
    const int active = activeSubstateOf(machine, state);
    const std::string name = lastNameOf(program.statePaths[active]);
    if (program.states[active].isFinal)
        return name + " is final";
    if (const std::int64_t left = group.leastTicks - machine.ticksIn(active); left > 0)
        return fmt::format("{} had {} s of its least time to go", name,
                           formatRounded(static_cast<double>(left) / program.tickRate));
    if (program.states[active].score < 0)
        return name + " has no score, and so stays until it ends";
    if (group.selection == Selection::Random)
        return name + " was drawn, and stays until it ends";
    return fmt::format("it needs more than {}: the {} of {}, and a margin of {}",
                       formatRounded(machine.scoreOf(active) + group.margin, 3),
                       formatRounded(machine.scoreOf(active), 3), name, formatNumber(group.margin));
}

} // namespace waywright
