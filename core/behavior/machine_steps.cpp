#include "core/behavior/machine.h"

namespace waywright {
namespace {

// What the second slot of a state's progress holds.
constexpr double stepIsNew = 0;
constexpr double stepIsRunning = 1;
constexpr double stepHasFailed = 2;

} // namespace

StepProgress Machine::progressOf(int state) const
{
    const CompiledState& compiled = m_program->states[state];
    // A saved machine may hold any number, and its list may have been shortened since.
    const double step =
        std::fmin(std::fmax(m_slots[compiled.progress], 0), static_cast<double>(compiled.stepList.size()));
    return {static_cast<int>(step), m_slots[compiled.progress + 1] == stepHasFailed &&
                                        step < static_cast<double>(compiled.stepList.size())};
}

void Machine::runSteps(int state, Host& host)
{
    const std::vector<Routine>& steps = m_program->code.states[state].steps;
    const int progress = m_program->states[state].progress;
    const auto [first, hasFailed] = progressOf(state);
    for (int step = first; step < std::ssize(steps) && !hasFailed; ++step) {
        const ActionStatus status = steps[step] ? run(steps[step].entry, host) : ActionStatus::Succeeded;
        if (status != ActionStatus::Succeeded) {
            m_slots[progress + 1] = status == ActionStatus::Failed ? stepHasFailed : stepIsRunning;
            if (status == ActionStatus::Failed)
                host.stepFailed(state, step);
            return;
        }
        m_slots[progress] = step + 1;
        // One that took time has used this tick too, so that two waits of a second take two.
        if (std::exchange(m_slots[progress + 1], stepIsNew) == stepIsRunning)
            return;
    }
}

bool Machine::hasFailedStep(int state) const
{
    return (m_program->states[state].progress >= 0 && progressOf(state).hasFailed) ||
           isAnySubstate(state, &Machine::hasFailedStep);
}

bool Machine::isStuck(int state) const
{
    const CompiledState& compiled = m_program->states[state];
    return !compiled.testsFailure &&
           ((compiled.progress >= 0 && progressOf(state).hasFailed) ||
            (compiled.options.size() == 0 && isAnySubstate(state, &Machine::isStuck)));
}

bool Machine::isAnySubstate(int state, bool (Machine::*is)(int) const) const
{
    const CompiledState& compiled = m_program->states[state];
    const int first = m_states[state].substate;
    for (int inner = first; inner >= 0 && inner < compiled.end;
         inner = compiled.isParallel ? m_program->states[inner].end : -1) {
        if (isActive(inner) && (this->*is)(inner))
            return true;
    }
    return false;
}

} // namespace waywright
