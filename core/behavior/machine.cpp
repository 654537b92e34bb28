#include "core/behavior/machine.h"

#include "core/base/text.h"

#include <algorithm>

namespace waywright {

Machine::Machine(std::shared_ptr<const Program> program)
    : m_program(std::move(program)), m_slots(m_program->slots), m_states(m_program->states.size()),
      m_takenEvents(m_program->regions.size())
{
}

void Machine::start(Host& host)
{
    m_selected.reserve(m_program->laneCount);
    m_taken.reserve(m_program->laneCount);
    enter(Program::global, false, -1, host);
}

void Machine::openTick(Host& host)
{
    if (advanceClock())
        run(m_program->code.opening, host);
}

Machine::Taken Machine::finishTick(Host& host)
{
    if (!m_stopped)
        run(m_program->code.decision, host);
    return m_taken;
}

void Machine::coast(Host& host)
{
    for (Event& event : m_events)
        event.lastSeenAt = std::max(event.lastSeenAt, m_tick + 2);
    openTick(host);
    for (const int index : m_program->holdingTransitions) {
        // A condition counts as it was when it was last asked.
        if (const CompiledTransition& transition = m_program->transitions[index];
            isActive(transition.source) && (transition.when < 0 || m_slots[transition.timer] > 0))
            ++m_slots[transition.timer];
    }
    if (!m_stopped)
        run(m_program->code.states[Program::global].actions, host);
}

void Machine::mapEntities(const std::function<EntityId(EntityId)>& replacementOf)
{
    for (const CompiledVariable& each : m_program->variables) {
        if (typeOf(each.initial) == Type::Entity)
            setVariable(each, Value::ofEntity(replacementOf(variable(each).entity())));
    }
    for (std::vector<Event>* events : {&m_events, &m_takenEvents}) {
        for (Event& event : *events) {
            event.sender = replacementOf(event.sender);
            for (Datum& datum : event.data) {
                if (datum.value.type == Type::Entity)
                    datum.value = Value::ofEntity(replacementOf(datum.value.entity()));
            }
        }
    }
}

std::vector<int> Machine::activeStates() const
{
    std::vector<int> active;
    for (std::vector<int> pending{Program::global}; !pending.empty();) {
        const int state = pending.back();
        pending.pop_back();
        if (!isActive(state))
            continue;
        if (state != Program::global)
            active.push_back(state);
        if (m_program->states[state].isParallel) {
            const std::vector<int> regions = m_program->substatesOf(state);
            pending.insert(pending.end(), regions.rbegin(), regions.rend());
        } else if (m_states[state].substate >= 0) {
            pending.push_back(m_states[state].substate);
        }
    }
    return active;
}

std::vector<int> Machine::leaves() const
{
    std::vector<int> active = activeStates();
    std::erase_if(active, [this](int state) { return innermostState(state) != state; });
    return active;
}

int Machine::innermostState(int state) const
{
    while (m_states[state].substate >= 0 && isActive(m_states[state].substate))
        state = m_states[state].substate;
    return state;
}

std::string Machine::describeState() const
{
    std::vector<std::string> paths;
    for (const int leaf : leaves())
        paths.push_back(m_program->statePaths[leaf]);
    return joined(paths, ", ");
}

std::int64_t Machine::ticksIn(int state) const
{
    return m_states[state].ticks + (isActive(state) ? m_tick : 0);
}

Value Machine::variable(const CompiledVariable& variable) const
{
    Value value{typeOf(variable.initial)};
    std::copy_n(&m_slots[variable.slot], widthOf(value.type), &value.data.x);
    return value;
}

void Machine::setVariable(const CompiledVariable& variable, const Value& value)
{
    std::copy_n(&value.data.x, widthOf(typeOf(variable.initial)), &m_slots[variable.slot]);
}

Machine Machine::extendedTo(std::shared_ptr<const Program> program) const
{
    Machine copy = *this;
    copy.m_slots.insert(copy.m_slots.end(), program->slots.begin() + std::ssize(m_slots),
                        program->slots.end());
    copy.m_program = std::move(program);
    return copy;
}

void Machine::addTo(Hasher& hasher) const
{
    hasher.addInteger(m_tick).addInteger(m_stopped ? 1 : 0);
    for (const double slot : std::span(m_slots).first(m_program->lastingSlots))
        hasher.addNumber(slot);
    for (std::size_t index = 0; index < m_states.size(); ++index) {
        // A state that was never entered has no substate yet, and a recalled one has its initial.
        const StateMemory& state = m_states[index];
        hasher.addInteger(state.substate < 0 ? m_program->states[index].initial : state.substate)
            .addInteger(state.ticks);
        // Only those that are on a list have a `leftBefore` that means anything.
        for (int left = state.lastLeft; left >= 0; left = m_states[left].leftBefore)
            hasher.addInteger(left);
    }
    const auto addEvent = [&](const Event& event) {
        hasher.addInteger(static_cast<std::int64_t>(event.name))
            .addInteger(event.sender)
            .addPoint(event.position);
        hasher.addInteger(event.raisedAt).addInteger(event.lastSeenAt);
        for (const Datum& datum : event.data)
            hasher.addInteger(static_cast<std::int64_t>(datum.name)).addPoint(datum.value.data);
    };
    std::ranges::for_each(m_events, addEvent);
    std::ranges::for_each(m_takenEvents, addEvent);
}

} // namespace waywright
