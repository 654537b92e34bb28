#include "core/behavior/machine.h"

namespace waywright {

using TestOutcome = TransitionTest::Outcome;

std::vector<TransitionTest> Machine::examine(Host& host, const ConditionReader& read)
{
    std::vector<TransitionTest> tests(m_program->transitions.size(),
                                      {m_stopped ? TestOutcome::Stopped : TestOutcome::Inactive});
    if (m_stopped)
        return tests;
    for (const int index : m_program->holdingTransitions) {
        const CompiledTransition& transition = m_program->transitions[index];
        if (!isActive(transition.source))
            continue;
        if (transition.when >= 0)
            read(index);
        m_slots[transition.timer] =
            run(m_program->code.conditions[index], host) != 0 ? m_slots[transition.timer] + 1 : 0;
    }
    examineState(Program::global, -1, tests, host, read);
    return tests;
}

/// `blocker` is the transition of a state round this one that holds, or -1.
void Machine::examineState(int state, int blocker, std::vector<TransitionTest>& tests, Host& host,
                           const ConditionReader& read)
{
    const CompiledState& compiled = m_program->states[state];
    for (int index = compiled.transitions.begin; index < compiled.transitions.end; ++index) {
        TransitionTest& test = tests[index] = testAlone(index, read);
        if (blocker >= 0) {
            if (test.outcome == TestOutcome::Fires)
                test = {TestOutcome::Outranked, blocker};
        } else if (holds(index, host)) { // Asked as a tick asks it, so that chances fall the same.
            test = trySelecting(index);
            blocker = index;
        } else if (test.outcome == TestOutcome::Fires) {
            test = {TestOutcome::ConditionFails};
        }
    }
    if (compiled.options.size() > 0) {
        const int chosen = blocker < 0 ? reconsider(state, host) : -1;
        for (int option = compiled.options.begin; option < compiled.options.end; ++option) {
            const bool isCurrent = isActive(m_program->transitions[option].target);
            tests[option] = {isCurrent ? TestOutcome::AlreadyThere : TestOutcome::Outscored,
                             std::max(blocker, chosen)};
        }
        if (chosen >= 0)
            tests[blocker = chosen] = trySelecting(chosen);
    }
    if (blocker >= 0 && tests[blocker].outcome == TestOutcome::AlreadyThere)
        blocker = -1;
    for (int inner = m_states[state].substate; inner >= 0 && inner < compiled.end;
         inner = compiled.isParallel ? m_program->states[inner].end : -1)
        examineState(inner, blocker, tests, host, read);
}

TransitionTest Machine::trySelecting(int index)
{
    const int rival = conflictOf(index);
    if (!select(index))
        return {TestOutcome::AlreadyThere};
    return {rival < 0 ? TestOutcome::Fires : TestOutcome::Dropped, rival};
}

TransitionTest Machine::testAlone(int index, const ConditionReader& read)
{
    const CompiledTransition& transition = m_program->transitions[index];
    const auto outcomeOfCondition = [&] {
        const bool isTrue =
            transition.holdTicks > 0 ? m_slots[transition.timer] > 0 : transition.when < 0 || read(index);
        return isTrue ? TestOutcome::Fires : TestOutcome::ConditionFails;
    };
    TransitionTest test{transition.event == Symbol::Empty ? outcomeOfCondition() : TestOutcome::NoEvent};
    for (m_testedEvent = 0; m_testedEvent < std::ssize(m_events) && test.outcome != TestOutcome::Fires;
         ++m_testedEvent) {
        const Event& event = m_events[m_testedEvent];
        if (event.name != transition.event)
            continue;
        const bool isItsOwn = event.keeper == transition.keeper;
        if (isItsOwn && event.raisedAt < m_tick)
            test = {outcomeOfCondition()};
        else if (isItsOwn && event.keeper != Symbol::Empty && test.outcome != TestOutcome::Delayed &&
                 test.outcome != TestOutcome::ConditionFails)
            test = {.outcome = TestOutcome::Delayed, .ticks = static_cast<int>(event.raisedAt + 1 - m_tick)};
        else if (event.keeper == Symbol::Empty && event.raisedAt >= m_tick &&
                 test.outcome == TestOutcome::NoEvent)
            test = {TestOutcome::EventTooNew};
    }
    m_testedEvent = -1;
    if (test.outcome != TestOutcome::Fires || transition.timer < 0)
        return test;
    if (const auto held = static_cast<int>(m_slots[transition.timer]); held < transition.holdTicks)
        return {.outcome = TestOutcome::TooBrief, .ticks = held};
    const double rest = m_slots[transition.timer + 1] - static_cast<double>(m_tick);
    return rest > 0 ? TransitionTest{.outcome = TestOutcome::Resting, .ticks = static_cast<int>(rest)} : test;
}

} // namespace waywright
