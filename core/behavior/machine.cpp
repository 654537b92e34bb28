#include "core/behavior/machine.h"

#include <algorithm>
#include <array>

namespace waywright {

Machine::Machine(std::shared_ptr<const Program> program)
    : m_program(std::move(program)), m_slots(m_program->slotCount), m_states(m_program->states.size())
{
    for (const CompiledVariable& variable : m_program->variables)
        setVariable(variable, valueOf(variable.initial));
}

void Machine::start(Host& host)
{
    enter(Program::global, false, host);
}

// Forced inline, so that `tick` pays nothing for being made of two halves.
[[gnu::always_inline]] inline void Machine::advanceClock(Host& host)
{
    ++m_tick;
    if (m_stopped)
        return;
    if (!m_events.empty())
        std::erase_if(m_events, [this](const Event& event) { return event.lastSeenAt < m_tick; });
    run(m_program->states[Program::global].execute, Program::global, host);
}

[[gnu::always_inline]] inline void Machine::executeActiveStates(Host& host)
{
    for (int state = m_stopped ? -1 : m_program->states[m_innermost].executesFrom; state >= 0;
         state = state == m_innermost ? -1 : m_states[state].substate)
        run(m_program->states[state].execute, state, host);
}

[[gnu::always_inline]] inline const TakenTransition* Machine::decideAndExecute(Host& host)
{
    if (m_stopped)
        return nullptr;
    for (const int index : m_program->holdingTransitions)
        countHeldTick(m_program->transitions[index], host);
    const int picked = mayLeave() ? pick(host) : -1;
    if (picked >= 0) {
        const int from = m_innermost;
        take(m_program->transitions[picked], host);
        m_taken = {picked, from, m_innermost};
    }
    executeActiveStates(host);
    return picked >= 0 ? &m_taken : nullptr;
}

const TakenTransition* Machine::tick(Host& host)
{
    advanceClock(host);
    return decideAndExecute(host);
}

void Machine::openTick(Host& host)
{
    advanceClock(host);
}

const TakenTransition* Machine::finishTick(Host& host)
{
    return decideAndExecute(host);
}

void Machine::coast(Host& host)
{
    for (Event& event : m_events)
        event.lastSeenAt = std::max(event.lastSeenAt, m_tick + 2);
    advanceClock(host);
    for (const int index : m_program->holdingTransitions) {
        // A condition counts as it was when it was last asked.
        if (const CompiledTransition& transition = m_program->transitions[index];
            isActive(transition.source) && (transition.when < 0 || m_slots[transition.timer] > 0))
            ++m_slots[transition.timer];
    }
    executeActiveStates(host);
}

void Machine::mapEntities(const std::function<EntityId(EntityId)>& replacementOf)
{
    for (const CompiledVariable& each : m_program->variables) {
        if (typeOf(each.initial) == Type::Entity)
            setVariable(each, Value::ofEntity(replacementOf(variable(each).entity())));
    }
    for (Event& event : m_events)
        event.sender = replacementOf(event.sender);
    m_takenEvent.sender = replacementOf(m_takenEvent.sender);
}

inline void Machine::run(IndexRange actions, int state, Host& host)
{
    for (int i = actions.begin; i < actions.end; ++i) {
        const CompiledAction& action = m_program->actions[i];
        if (const Affine& form = action.shortcut; form.slot >= 0)
            m_slots[action.slots.begin] =
                std::max(std::min(m_slots[form.slot] * form.factor + form.offset, form.highest), form.lowest);
        else
            runInFull(action, state, host);
    }
}

void Machine::runInFull(const CompiledAction& action, int state, Host& host)
{
    if (action.action == CompiledAction::assignment) {
        const Value value = evaluate(m_program->operands[action.operands.begin], host);
        std::copy_n(&value.data.x, action.slots.end - action.slots.begin, &m_slots[action.slots.begin]);
        return;
    }
    std::array<Value, mostParameters> arguments;
    std::size_t count = 0;
    for (int i = action.operands.begin; i < action.operands.end; ++i)
        arguments[count++] = evaluate(m_program->operands[i], host);
    host.act({action.action, state, std::span(arguments).first(count),
              std::span(m_slots).subspan(action.slots.begin, action.slots.end - action.slots.begin)});
}

/// Apart from picking, so that a timer runs even on a tick when another transition comes first.
void Machine::countHeldTick(const CompiledTransition& transition, Host& host)
{
    if (!isActive(transition.source))
        return;
    const bool isHeld = transition.when < 0 || scalar(transition.when, host) != 0;
    m_slots[transition.timer] = isHeld ? m_slots[transition.timer] + 1 : 0;
}

inline bool Machine::mayLeave() const
{
    const std::optional<Tripwires>& wires = m_program->states[m_innermost].tripwires;
    if (!wires)
        return true;
    // Counted, not branched on: each NPC is in another state, so branches here would be guessed wrong.
    int tripped = 0;
    for (const RangeTest& wire : *wires)
        tripped += static_cast<int>(m_slots[wire.slot] >= wire.lowest) &
                   static_cast<int>(m_slots[wire.slot] <= wire.highest);
    return tripped > 0;
}

int Machine::pick(Host& host)
{
    for (int state = Program::global; state >= 0; state = m_states[state].substate) {
        const IndexRange range = m_program->states[state].transitions;
        for (int index = range.begin; index < range.end; ++index) {
            const CompiledTransition& transition = m_program->transitions[index];
            if (!holds(transition, host))
                continue;
            if (state != Program::global || targetOf(transition, state) != m_states[state].substate)
                return index;
            m_testedEvent = -1;
            break;
        }
    }
    return -1;
}

/// If it holds through an event, `m_testedEvent` is left on that event.
bool Machine::holds(const CompiledTransition& transition, Host& host)
{
    if (transition.timer >= 0 && (m_slots[transition.timer] < transition.holdTicks ||
                                  static_cast<double>(m_tick) < m_slots[transition.timer + 1]))
        return false;
    const auto conditionHolds = [&] {
        return transition.when < 0 || transition.holdTicks > 0 || scalar(transition.when, host) != 0;
    };
    if (transition.event == Symbol::Empty)
        return conditionHolds();
    for (m_testedEvent = 0; m_testedEvent < static_cast<int>(m_events.size()); ++m_testedEvent) {
        const Event& event = m_events[m_testedEvent];
        if (event.name == transition.event && event.raisedAt < m_tick && conditionHolds())
            return true;
    }
    m_testedEvent = -1;
    return false;
}

int Machine::targetOf(const CompiledTransition& transition, int group) const
{
    if (transition.target != CompiledTransition::previous)
        return transition.target;
    return m_states[group].lastLeft >= 0 ? m_states[group].lastLeft : m_program->states[group].initial;
}

void Machine::take(const CompiledTransition& transition, Host& host)
{
    const int olderEvents = m_testedEvent;
    if (m_testedEvent >= 0) {
        m_takenEvent = m_events[m_testedEvent];
        m_events.erase(m_events.begin() + m_testedEvent);
        m_testedEvent = -1;
    }
    const bool isGlobal = transition.source == Program::global;
    if (transition.timer >= 0) {
        // A global one goes on holding, which keeps the global ones after it from firing.
        if (!isGlobal)
            m_slots[transition.timer] = 0;
        m_slots[transition.timer + 1] = static_cast<double>(m_tick + transition.cooldownTicks);
    }

    const int group = isGlobal ? Program::global : m_program->states[transition.source].parent;
    const int source = m_states[group].substate;
    const int target = targetOf(transition, group);
    const bool goesBack = transition.target == CompiledTransition::previous;
    leave(source, host);
    const bool wasListed = takeOffList(group, target);
    if (!goesBack && target != source) {
        m_states[source].leftBefore = m_states[group].lastLeft;
        m_states[group].lastLeft = source;
    }
    m_states[group].substate = target;
    enter(target, wasListed && (goesBack || transition.resume), host);
    if (olderEvents > 0 && target != source && !m_stopped)
        dropSupersededEvents(olderEvents, source, host);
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

void Machine::enter(int state, bool resumes, Host& host)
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
    m_innermost = state;
    run(compiled.enter, state, host);
    if (!resumes)
        m_states[state].substate = compiled.initial;
    if (m_states[state].substate >= 0)
        enter(m_states[state].substate, resumes, host);
    if (compiled.isFinal && compiled.parent == Program::global)
        m_stopped = true;
}

void Machine::leave(int state, Host& host)
{
    if (m_states[state].substate >= 0)
        leave(m_states[state].substate, host);
    run(m_program->states[state].exit, state, host);
    m_states[state].isActive = false;
    m_states[state].ticks += m_tick;
    host.stateLeft(state);
}

std::vector<int> Machine::activeStates() const
{
    std::vector<int> active;
    for (int state = m_states[Program::global].substate; state >= 0; state = m_states[state].substate)
        active.push_back(state);
    return active;
}

Value Machine::variable(const CompiledVariable& variable) const
{
    Value value{typeOf(variable.initial)};
    std::copy_n(&m_slots[variable.slot], value.type == Type::Position ? 3 : 1, &value.data.x);
    return value;
}

void Machine::setVariable(const CompiledVariable& variable, const Value& value)
{
    std::copy_n(&value.data.x, typeOf(variable.initial) == Type::Position ? 3 : 1, &m_slots[variable.slot]);
}

void Machine::addTo(Hasher& hasher) const
{
    hasher.addInteger(m_tick).addInteger(m_stopped ? 1 : 0);
    for (const double slot : m_slots)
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
    };
    std::ranges::for_each(m_events, addEvent);
    addEvent(m_takenEvent);
}

} // namespace waywright
