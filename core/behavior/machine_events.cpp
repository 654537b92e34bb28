#include "core/behavior/machine.h"

#include <algorithm>
#include <utility>

namespace waywright {

bool Machine::awaits(Symbol event) const
{
    return !m_stopped && std::ranges::count(m_program->transitions, event, &CompiledTransition::event) > 0;
}

std::optional<Event> Machine::deliver(const Event& event)
{
    if (!awaits(event.name))
        return std::nullopt;
    std::optional<Event> pushedOut;
    if (std::cmp_greater_equal(std::ranges::count(m_events, event.name, &Event::name), mostEvents)) {
        const auto oldest = std::ranges::find(m_events, event.name, &Event::name);
        pushedOut = *oldest;
        m_events.erase(oldest);
    }
    m_events.push_back(event);
    return pushedOut;
}

/// Of the first `count` events, which came before the one that has just led out of the state `left`.
void Machine::dropSupersededEvents(int count, int left, Host& host)
{
    for (int index = 0; index < std::min<int>(count, static_cast<int>(m_events.size()));) {
        if (!leadsStraightBack(index, left, host)) {
            ++index;
            continue;
        }
        host.eventSuperseded(m_events[index]);
        m_events.erase(m_events.begin() + index);
        --count;
    }
}

bool Machine::leadsStraightBack(int event, int left, Host& host)
{
    // In order of priority: the condition of each transition that awaits it, and whether that goes back.
    std::vector<std::pair<int, bool>> takers;
    for (int state = Program::global; state >= 0; state = m_states[state].substate) {
        const int group = std::max(m_program->states[state].parent, Program::global);
        const IndexRange range = m_program->states[state].transitions;
        for (int index = range.begin; index < range.end; ++index) {
            const CompiledTransition& transition = m_program->transitions[index];
            const int target = targetOf(transition, group);
            const bool stays = state == Program::global && target == m_states[group].substate;
            if (transition.event == m_events[event].name && !stays)
                takers.emplace_back(transition.when, target == left);
        }
    }
    const auto backward = std::ranges::count(takers, true, &std::pair<int, bool>::second);
    if (backward == 0 || backward == std::ssize(takers))
        return backward > 0;
    m_testedEvent = event;
    const auto first = std::ranges::find_if(
        takers, [&](const auto& taker) { return taker.first < 0 || scalar(taker.first, host) != 0; });
    m_testedEvent = -1;
    return first != takers.end() && first->second;
}

} // namespace waywright
