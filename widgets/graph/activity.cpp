#include "widgets/graph/activity.h"

namespace waywright {
namespace {

/// A weight's bar is its chance. A score's is full at 1, or at the best if that is more.
void addScores(const Machine& machine, const CompiledState& group, Activity& activity)
{
    const Program& program = machine.program();
    const bool isDrawn = group.selection == Selection::Random;
    double full = isDrawn ? 0 : 1;
    for (int option = group.options.begin; option < group.options.end; ++option) {
        const double score = std::max(machine.scoreOf(program.transitions[option].target), 0.0);
        full = isDrawn ? full + score : std::max(full, score);
    }
    for (int option = group.options.begin; option < group.options.end; ++option) {
        const int state = program.transitions[option].target;
        const double score = machine.scoreOf(state);
        activity.scores[program.statePaths[state]] = {score, score > 0 ? std::fmin(score / full, 1) : 0};
    }
}

} // namespace

Activity activityOf(const Machine& machine, int lastTransition)
{
    const Program& program = machine.program();
    Activity activity{.lastTaken = lastTransition >= 0 ? program.subjectOf(lastTransition) : Subject()};
    if (!machine.hasStarted())
        return activity;
    for (const int leaf : machine.leaves())
        activity.leaves.push_back(program.statePaths[leaf]);
    std::vector<int> states = machine.activeStates();
    states.push_back(Program::global);
    for (const int state : states) {
        if (program.states[state].progress >= 0)
            activity.steps[program.statePaths[state]] = machine.progressOf(state);
        addScores(machine, program.states[state], activity);
    }
    return activity;
}

} // namespace waywright
