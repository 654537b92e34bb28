#include "core/behavior/machine.h"

#include <algorithm>
#include <utility>

namespace waywright {
namespace {

bool isCopyFor(const CompiledTransition& keeper, const Event& copy, const Event& original)
{
    return copy.keeper == keeper.keeper && copy.name == original.name && copy.sender == original.sender &&
           copy.raisedAt == original.raisedAt + keeper.delayTicks - 1;
}

/// So that an errand keeps its `event.where` when some other event comes by.
void replaceKeepingData(Event& last, Event next)
{
    for (const Datum& datum : last.data) {
        if (std::ranges::count(next.data, datum.name, &Datum::name) == 0)
            next.data.push_back(datum);
    }
    last = std::move(next);
}

} // namespace

bool Machine::awaits(Symbol event) const
{
    return !m_stopped && std::ranges::count(m_program->transitions, event, &CompiledTransition::event) > 0;
}

std::optional<Event> Machine::deliver(const Event& event)
{
    if (!awaits(event.name))
        return std::nullopt;
    std::optional<Event> pushedOut;
    const auto isNamesake = [&](const Event& other) {
        return other.name == event.name && other.keeper == event.keeper;
    };
    if (std::cmp_greater_equal(std::ranges::count_if(m_events, isNamesake), mostEvents)) {
        const auto oldest = std::ranges::find_if(m_events, isNamesake);
        pushedOut = *oldest;
        m_events.erase(oldest);
    }
    m_events.push_back(event);
    return pushedOut;
}

bool Machine::keepsCopyOf(const Event& event) const
{
    return std::ranges::any_of(m_program->delayedTransitions, [&](int index) {
        return std::ranges::any_of(m_events, [&](const Event& copy) {
            return isCopyFor(m_program->transitions[index], copy, event);
        });
    });
}

void Machine::ageEvents()
{
    std::erase_if(m_events, [this](const Event& event) { return event.lastSeenAt < m_tick; });
    for (const int index : m_program->delayedTransitions) {
        const CompiledTransition& transition = m_program->transitions[index];
        for (std::size_t i = 0; i < m_events.size() && isActive(transition.source); ++i) {
            const Event& event = m_events[i];
            const auto isItsCopy = [&](const Event& other) {
                return isCopyFor(transition, other, event) && other.data == event.data;
            };
            // A flood must not push out the one that is due first.
            if (event.name != transition.event || event.keeper != Symbol::Empty || event.raisedAt >= m_tick ||
                std::cmp_greater_equal(std::ranges::count(m_events, transition.keeper, &Event::keeper),
                                       mostEvents) ||
                std::ranges::any_of(m_events, isItsCopy))
                continue;
            Event copy = event;
            copy.keeper = transition.keeper;
            copy.raisedAt += transition.delayTicks - 1;
            copy.lastSeenAt += transition.delayTicks - 1;
            m_events.push_back(std::move(copy));
        }
    }
}

void Machine::dropKeptEvents(int state)
{
    const IndexRange range = m_program->states[state].transitions;
    for (int index = range.begin; index < range.end; ++index) {
        if (const Symbol keeper = m_program->transitions[index].keeper; keeper != Symbol::Empty)
            std::erase_if(m_events, [keeper](const Event& event) { return event.keeper == keeper; });
    }
}

const Event& Machine::eventOf(int state) const
{
    return m_testedEvent >= 0 ? m_events[m_testedEvent] : m_takenEvents[m_program->states[state].region];
}

const Datum* Machine::datumOf(int state, Symbol name) const
{
    for (const Event* event : {&eventOf(state), &eventOf(Program::global)}) {
        if (const auto datum = std::ranges::find(event->data, name, &Datum::name); datum != event->data.end())
            return &*datum;
    }
    return nullptr;
}

std::vector<std::vector<Event>> Machine::takeSelectedEvents()
{
    std::vector<std::vector<Event>> older;
    for (std::size_t i = 0; i < m_selected.size(); ++i) {
        const int index = m_selected[i].event;
        if (index < 0)
            continue;
        // The regions beside it go on reading their own.
        const int domain = m_program->transitions[m_selected[i].transition].domain;
        for (std::size_t region = 0; region < m_takenEvents.size(); ++region) {
            if (!m_program->areApart(m_program->regions[region], domain))
                replaceKeepingData(m_takenEvents[region], m_events[index]);
        }
        if (index > 0) {
            older.resize(m_selected.size());
            older[i].assign(m_events.begin(), m_events.begin() + index);
        }
    }
    // Marked first, since two regions may have taken the same. A copy takes its original with it.
    for (const Selected& selected : m_selected) {
        const CompiledTransition& transition = m_program->transitions[selected.transition];
        for (int index = 0; index < selected.event && transition.keeper != Symbol::Empty; ++index) {
            if (m_events[index].keeper == Symbol::Empty &&
                isCopyFor(transition, m_events[selected.event], m_events[index]))
                m_events[index].lastSeenAt = -1;
        }
        if (selected.event >= 0)
            m_events[selected.event].lastSeenAt = -1;
    }
    std::erase_if(m_events, [](const Event& event) { return event.lastSeenAt < 0; });
    return older;
}

/// `older` came before the event that has just led out of the state `left`.
void Machine::dropSupersededEvents(const std::vector<Event>& older, int left, Host& host)
{
    for (const Event& event : older) {
        const auto index = static_cast<int>(std::ranges::find(m_events, event) - m_events.begin());
        if (index < std::ssize(m_events) && event.keeper == Symbol::Empty &&
            leadsStraightBack(index, left, host)) {
            host.eventSuperseded(event);
            m_events.erase(m_events.begin() + index);
        }
    }
}

bool Machine::leadsStraightBack(int event, int left, Host& host)
{
    // In order of priority: each transition that awaits it, and whether that goes back.
    std::vector<std::pair<int, bool>> takers;
    std::vector<int> states = activeStates();
    states.insert(states.begin(), Program::global);
    for (const int state : states) {
        const IndexRange range = m_program->states[state].transitions;
        for (int index = range.begin; index < range.end; ++index) {
            const CompiledTransition& transition = m_program->transitions[index];
            if (transition.event == m_events[event].name && !isAlreadyThere(transition))
                takers.emplace_back(index, m_program->contains(left, targetOf(transition)));
        }
    }
    const auto backward = std::ranges::count(takers, true, &std::pair<int, bool>::second);
    if (backward == 0 || backward == std::ssize(takers))
        return backward > 0;
    m_testedEvent = event;
    const auto first = std::ranges::find_if(
        takers, [&](const auto& taker) { return run(m_program->code.conditions[taker.first], host) != 0; });
    m_testedEvent = -1;
    return first != takers.end() && first->second;
}

} // namespace waywright
