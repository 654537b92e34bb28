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
        if (state.progress >= 0)
            add(path + " progress", {state.progress, state.progress + 2});
        for (int i = state.steps.begin; i < state.steps.end; ++i) {
            // By their text, so that a step that is edited reads its arguments again.
            const CompiledAction& step = program.actions[i];
            std::string name = path + " began with";
            for (const int node :
                 std::span(program.operands).subspan(step.operands.begin, step.operands.size()))
                name +=
                    fmt::format(" {} {}", static_cast<int>(program.nodes[node].type), program.sourceOf(node));
            if (step.latch.size() > 0)
                add(name, step.latch);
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
    MachineMemory memory{.tick = m_tick, .events = m_events, .takenEvent = m_takenEvents.front()};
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
    for (std::size_t region = 1; region < m_takenEvents.size(); ++region)
        memory.states[m_program->regions[region]].takenEvent = m_takenEvents[region];
    for (const auto& [owner, slots] : ownersOfSlots(*m_program, vocabulary))
        memory.numbers.push_back({owner, {m_slots.begin() + slots.begin, m_slots.begin() + slots.end}});
    return memory;
}

void Machine::leaveStatesMissingFrom(const Program& program, Host& host)
{
    for (const int state : activeStates()) {
        const int parent = m_program->states[state].parent;
        const int kept = program.findState(m_program->statePaths[state]);
        const bool isFirst = m_states[parent].substate == state;
        if (!isActive(state) ||
            (kept >= 0 && (isFirst || program.states[program.states[kept].parent].isParallel)))
            continue;
        leave(state, host);
        if (isFirst)
            m_states[parent].substate = -1;
    }
}

void Machine::recall(const MachineMemory& memory, const Vocabulary& vocabulary, Host& host)
{
    m_tick = memory.tick;
    std::ranges::fill(m_takenEvents, memory.takenEvent);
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
    for (const Event& event : memory.events) {
        if (event.keeper == Symbol::Empty ||
            std::ranges::count(m_program->transitions, event.keeper, &CompiledTransition::keeper) > 0)
            deliver(event);
    }
    reactivate(recallStates(memory), host);
}

/// Leaves every state inactive, and gives which were active.
std::vector<bool> Machine::recallStates(const MachineMemory& memory)
{
    std::map<Symbol, int> indices;
    for (int index = 0; index < std::ssize(m_states); ++index) {
        indices[symbolOf(m_program->statePaths[index])] = index;
        // A resumed state enters the substate that it remembers, so each needs one.
        m_states[index].substate = m_program->states[index].initial;
    }
    std::vector<bool> wasActive(m_states.size());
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
        wasActive[group] = kept.isActive;
        if (const int region = m_program->states[group].region;
            kept.takenEvent && m_program->regions[region] == group)
            m_takenEvents[region] = *kept.takenEvent;
        state.ticks = kept.ticks + (kept.isActive ? m_tick : 0);
        if (m_program->states[group].isParallel)
            continue;
        if (const int substate = substateAt(kept.substate); substate >= 0 || kept.isActive)
            state.substate = substate;
        for (const Symbol left : std::vector(kept.left.rbegin(), kept.left.rend())) {
            if (const int index = substateAt(left); index >= 0) {
                takeOffList(group, index);
                putOnList(group, index);
            }
        }
        takeOffList(group, state.substate);
    }
    return wasActive;
}

/// Those that were active go on, without their `enter`. What is missing inside them then starts fresh.
void Machine::reactivate(const std::vector<bool>& wasActive, Host& host)
{
    const std::vector<CompiledState>& states = m_program->states;
    for (int state = 0; state < std::ssize(states); ++state) {
        const int parent = states[state].parent;
        if (!wasActive[state] || (parent >= 0 && !(isActive(parent) && (states[parent].isParallel ||
                                                                        m_states[parent].substate == state))))
            continue;
        m_states[state].isActive = true;
        m_states[state].ticks -= m_tick;
        m_stopped |= states[state].isFinal && parent == Program::global;
    }
    for (int state = 0; state < std::ssize(states); ++state) {
        const int parent = states[state].parent;
        int& substate = m_states[state].substate;
        if (!isActive(state) && parent >= 0 && isActive(parent) && states[parent].isParallel) {
            enter(state, false, -1, host);
        } else if (isActive(state) && states[state].initial >= 0 && !states[state].isParallel &&
                   (substate < 0 || !isActive(substate))) {
            substate = -1;
            enterSubstates(state, false, -1, host);
        }
    }
}

} // namespace waywright
