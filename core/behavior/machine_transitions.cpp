#include "core/behavior/machine.h"

#include <ranges>

namespace waywright {

/// If it holds through an event, `m_testedEvent` is left on that event.
bool Machine::holds(int index, Host& host)
{
    const CompiledTransition& transition = m_program->transitions[index];
    if (transition.timer >= 0 && (m_slots[transition.timer] < transition.holdTicks ||
                                  static_cast<double>(m_tick) < m_slots[transition.timer + 1]))
        return false;
    const auto conditionHolds = [&] {
        return transition.holdTicks > 0 || run(m_program->code.conditions[index], host) != 0;
    };
    if (transition.event == Symbol::Empty)
        return conditionHolds();
    for (m_testedEvent = 0; m_testedEvent < std::ssize(m_events); ++m_testedEvent) {
        const Event& event = m_events[m_testedEvent];
        if (event.name == transition.event && event.keeper == transition.keeper && event.raisedAt < m_tick &&
            conditionHolds())
            return true;
    }
    m_testedEvent = -1;
    return false;
}

int Machine::targetOf(const CompiledTransition& transition) const
{
    if (transition.target != CompiledTransition::previous)
        return transition.target;
    const int left = m_states[transition.domain].lastLeft;
    return left >= 0 ? left : m_program->states[transition.domain].initial;
}

bool Machine::isAlreadyThere(const CompiledTransition& transition) const
{
    return transition.source == Program::global && !transition.isOption() && isActive(targetOf(transition));
}

int Machine::conflictOf(int index) const
{
    const auto rival = std::ranges::find_if(m_selected, [&](const Selected& earlier) {
        return !m_program->areApart(m_program->transitions[earlier.transition].domain,
                                    m_program->transitions[index].domain);
    });
    return rival == m_selected.end() ? -1 : rival->transition;
}

bool Machine::select(int index)
{
    const CompiledTransition& transition = m_program->transitions[index];
    const int event = std::exchange(m_testedEvent, -1);
    if (isAlreadyThere(transition))
        return false;
    if (conflictOf(index) < 0)
        m_selected.push_back({index, event, targetOf(transition), m_states[transition.domain].substate});
    return true;
}

void Machine::takeSelected(Host& host)
{
    const std::vector<std::vector<Event>> older = takeSelectedEvents();
    for (const Selected& selected : m_selected) {
        const CompiledTransition& transition = m_program->transitions[selected.transition];
        if (transition.timer >= 0) {
            // A global one goes on holding, which keeps the global ones after it from firing.
            if (transition.source != Program::global)
                m_slots[transition.timer] = 0;
            m_slots[transition.timer + 1] = static_cast<double>(m_tick + transition.cooldownTicks);
        }
        TakenTransition& taken = m_taken.emplace_back(TakenTransition{selected.transition});
        noteLeaves(transition.source, transition.domain, taken.from, taken.alsoFrom);
    }
    for (const Selected& selected : std::views::reverse(m_selected))
        leaveSubstates(m_program->transitions[selected.transition].domain, host);
    for (std::size_t i = 0; i < m_selected.size(); ++i) {
        arrive(m_selected[i], host);
        noteLeaves(m_selected[i].target, m_program->transitions[m_selected[i].transition].domain,
                   m_taken[i].to, m_taken[i].alsoTo);
    }
    for (std::size_t i = 0; i < older.size() && !m_stopped; ++i) {
        if (!isActive(m_selected[i].former))
            dropSupersededEvents(older[i], m_selected[i].former, host);
    }
    m_selected.clear();
}

void Machine::noteLeaves(int end, int domain, int& first, std::vector<int>& others) const
{
    first = innermostState(end);
    if (m_program->laneCount == 1)
        return;
    others = leaves();
    std::erase_if(others, [&](int leaf) { return leaf == first || !m_program->contains(domain, leaf); });
}

void Machine::arrive(const Selected& selected, Host& host)
{
    const CompiledTransition& transition = m_program->transitions[selected.transition];
    const int group = transition.domain;
    if (m_program->states[group].isParallel) {
        enterSubstates(group, false, selected.target, host);
        return;
    }
    const bool goesBack = transition.target == CompiledTransition::previous;
    const int substate = m_program->substateToward(group, selected.target);
    const bool wasListed = takeOffList(group, substate);
    if (!goesBack && substate != selected.former)
        putOnList(group, selected.former);
    m_states[group].substate = substate;
    enter(substate, wasListed && (goesBack || transition.resume), selected.target, host);
}

bool Machine::takeOffList(int group, int state)
{
    int* link = &m_states[group].lastLeft;
    while (*link >= 0 && *link != state)
        link = &m_states[*link].leftBefore;
    if (*link < 0)
        return false;
    *link = std::exchange(m_states[state].leftBefore, -1);
    return true;
}

void Machine::putOnList(int group, int state)
{
    if (state >= 0)
        m_states[state].leftBefore = std::exchange(m_states[group].lastLeft, state);
}

void Machine::enter(int state, bool resumes, int target, Host& host)
{
    const CompiledState& compiled = m_program->states[state];
    if (!resumes) {
        m_states[state] = {};
        std::fill(m_slots.begin() + compiled.memory.begin, m_slots.begin() + compiled.memory.end, 0);
        for (int index = compiled.transitions.begin; index < compiled.transitions.end; ++index) {
            // The cooldown stays: firing leaves the state, so a fresh start would always end it.
            if (const int timer = m_program->transitions[index].timer; timer >= 0)
                m_slots[timer] = 0;
        }
    }
    m_states[state].isActive = true;
    m_states[state].ticks -= m_tick;
    run(m_program->code.states[state].enter, host);
    if (compiled.initial >= 0)
        enterSubstates(state, resumes, target, host);
    if (compiled.isFinal && compiled.parent == Program::global)
        m_stopped = true;
}

void Machine::enterSubstates(int state, bool resumes, int target, Host& host)
{
    const CompiledState& compiled = m_program->states[state];
    int& substate = m_states[state].substate;
    if (compiled.isParallel) {
        substate = compiled.initial;
        for (int region = state + 1; region < compiled.end; region = m_program->states[region].end)
            enter(region, resumes, target, host);
        return;
    }
    int next = substate;
    if (target != state && m_program->contains(state, target))
        next = m_program->substateToward(state, target);
    else if (!resumes || substate < 0)
        next = compiled.options.size() > 0 ? m_program->transitions[choose(state, host)].target
                                           : compiled.initial;
    const bool isKnown = next == substate || takeOffList(state, next);
    if (next != substate)
        putOnList(state, std::exchange(substate, next));
    enter(next, resumes && isKnown, target, host);
}

void Machine::leave(int state, Host& host)
{
    leaveSubstates(state, host);
    run(m_program->code.states[state].exit, host);
    m_states[state].isActive = false;
    m_states[state].ticks += m_tick;
    if (!m_events.empty())
        dropKeptEvents(state);
    host.stateLeft(state);
}

void Machine::leaveSubstates(int state, Host& host)
{
    if (!m_program->states[state].isParallel) {
        if (const int substate = m_states[state].substate; substate >= 0 && isActive(substate))
            leave(substate, host);
        return;
    }
    for (int region = m_program->states[state].end - 1; region > state; --region) {
        region = m_program->substateToward(state, region);
        if (isActive(region))
            leave(region, host);
    }
}

} // namespace waywright
