#include "core/behavior/machine_memory.h"

#include "core/behavior/behavior.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace waywright {

namespace {

/// The slots of each timer and each action. A timer is known by its state, event and target, and an action by
/// its state and name; several that are alike, by their order.
std::map<Symbol, IndexRange> ownersOfSlots(const Program& program, const Vocabulary& vocabulary)
{
    std::map<Symbol, IndexRange> owners;
    std::map<std::string, int> counts;
    const auto add = [&](const std::string& name, IndexRange slots) {
        owners[symbolOf(fmt::format("{} {}", name, counts[name]++))] = slots;
    };
    for (std::size_t index = 0; index < program.states.size(); ++index) {
        const CompiledState& state = program.states[index];
        const std::string& path = program.statePaths[index];
        for (int i = state.transitions.begin; i < state.transitions.end; ++i) {
            if (const CompiledTransition& transition = program.transitions[i]; transition.timer >= 0)
                add(fmt::format("{} on {} to {}", path, textOf(transition.event, program.texts),
                                program.targetName(i)),
                    {transition.timer, transition.timer + 2});
        }
        forEachActionList(state, [&](std::string_view list, IndexRange actions) {
            for (int i = actions.begin; i < actions.end; ++i) {
                if (const CompiledAction& action = program.actions[i];
                    action.action != CompiledAction::assignment)
                    add(fmt::format("{} {} {}", path, list, vocabulary.actions[action.action].name),
                        action.slots);
            }
        });
    }
    return owners;
}

} // namespace

MachineMemory Machine::memory(const Vocabulary& vocabulary) const
{
    MachineMemory memory{.tick = m_tick, .events = m_events, .takenEvent = m_takenEvent};
    for (const CompiledVariable& each : m_program->variables)
        memory.variables.push_back({symbolOf(each.name), variable(each)});
    const auto symbolAt = [this](int state) {
        return state < 0 ? Symbol::Empty : symbolOf(m_program->statePaths[state]);
    };
    for (int index = 0; index < std::ssize(m_states); ++index) {
        const StateMemory& state = m_states[index];
        memory.states.push_back({symbolAt(index), state.isActive, state.ticks, symbolAt(state.substate)});
        for (int left = state.lastLeft; left >= 0; left = m_states[left].leftBefore)
            memory.states.back().left.push_back(symbolAt(left));
    }
    for (const auto& [owner, slots] : ownersOfSlots(*m_program, vocabulary))
        memory.numbers.push_back({owner, {m_slots.begin() + slots.begin, m_slots.begin() + slots.end}});
    return memory;
}

void Machine::leaveStatesMissingFrom(const Program& program, Host& host)
{
    for (const int state : activeStates()) {
        if (program.findState(m_program->statePaths[state]) >= 0)
            continue;
        leave(state, host);
        m_innermost = m_program->states[state].parent;
        m_states[m_innermost].substate = -1;
        return;
    }
}

void Machine::recall(const MachineMemory& memory, const Vocabulary& vocabulary, Host& host)
{
    m_tick = memory.tick;
    m_takenEvent = memory.takenEvent;
    for (const CompiledVariable& each : m_program->variables) {
        const auto kept =
            std::ranges::find(memory.variables, symbolOf(each.name), &MachineMemory::OfVariable::name);
        if (kept != memory.variables.end() && kept->value.type == typeOf(each.initial))
            setVariable(each, kept->value);
    }
    const std::map<Symbol, IndexRange> owners = ownersOfSlots(*m_program, vocabulary);
    for (const MachineMemory::Numbers& kept : memory.numbers) {
        if (const auto owner = owners.find(kept.owner); owner != owners.end())
            std::copy_n(
                kept.values.begin(),
                std::min<std::ptrdiff_t>(std::ssize(kept.values), owner->second.end - owner->second.begin),
                m_slots.begin() + owner->second.begin);
    }
    for (const Event& event : memory.events)
        deliver(event);
    if (recallStates(memory))
        reactivate(host);
}

/// Leaves every state inactive. False if the machine had not started.
bool Machine::recallStates(const MachineMemory& memory)
{
    std::map<Symbol, int> indices;
    for (int index = 0; index < std::ssize(m_states); ++index) {
        indices[symbolOf(m_program->statePaths[index])] = index;
        // A resumed state enters the substate that it remembers, so each needs one.
        m_states[index].substate = m_program->states[index].initial;
    }
    bool hadStarted = false;
    for (const MachineMemory::OfState& kept : memory.states) {
        const auto found = indices.find(kept.path);
        if (found == indices.end())
            continue;
        const int group = found->second;
        const auto substateAt = [&](Symbol path) {
            const auto at = indices.find(path);
            return at != indices.end() && m_program->states[at->second].parent == group ? at->second : -1;
        };
        StateMemory& state = m_states[group];
        hadStarted |= group == Program::global && kept.isActive;
        state.ticks = kept.ticks + (kept.isActive ? m_tick : 0);
        if (const int substate = substateAt(kept.substate); substate >= 0 || kept.isActive)
            state.substate = substate;
        for (const Symbol left : std::vector(kept.left.rbegin(), kept.left.rend())) {
            if (const int index = substateAt(left); index >= 0) {
                takeOffList(group, index);
                m_states[index].leftBefore = std::exchange(state.lastLeft, index);
            }
        }
        takeOffList(group, state.substate);
    }
    return hadStarted;
}

/// Those that were active go on, without their `enter`. Where the chain ends early, the rest start fresh.
void Machine::reactivate(Host& host)
{
    for (int state = Program::global; state >= 0; state = m_states[state].substate) {
        m_states[state].isActive = true;
        m_states[state].ticks -= m_tick;
        m_innermost = state;
        m_stopped |= m_program->states[state].isFinal && m_program->states[state].parent == Program::global;
    }
    if (const int initial = m_program->states[m_innermost].initial; initial >= 0) {
        takeOffList(m_innermost, initial);
        m_states[m_innermost].substate = initial;
        enter(initial, false, host);
    }
}

} // namespace waywright
