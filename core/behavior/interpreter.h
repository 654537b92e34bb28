#pragma once

#include "core/behavior/machine.h"

// A header of its own, so that a host whose type is known here has its calls compiled into the loop.

namespace waywright {

template <typename AnyHost>
void Machine::tickWith(AnyHost& host)
{
    if (advanceClock())
        interpret(m_program->code.instructions.data() + m_program->code.tick, m_slots.data(), host);
}

template <typename AnyHost>
[[gnu::always_inline]] inline ActionStatus Machine::interpret(const Instruction* next, double* slots,
                                                              AnyHost& host)
{
    const auto numberOf = [](bool truth) { return truth ? 1.0 : 0.0; };
    const Code& code = m_program->code;
    const Instruction* const first = code.instructions.data();
    ActionStatus status = ActionStatus::Succeeded;
    for (;;) {
        const auto& [op, when, to, a, b] = *next++;
        switch (op) {
        case Op::Copy: slots[to] = slots[a]; break;
        case Op::Not: slots[to] = numberOf(slots[a] == 0); break;
        case Op::Equal: slots[to] = numberOf(slots[a] == slots[b]); break;
        case Op::NotEqual: slots[to] = numberOf(slots[a] != slots[b]); break;
        case Op::Less: slots[to] = numberOf(slots[a] < slots[b]); break;
        case Op::LessOrEqual: slots[to] = numberOf(slots[a] <= slots[b]); break;
        case Op::Greater: slots[to] = numberOf(slots[a] > slots[b]); break;
        case Op::GreaterOrEqual: slots[to] = numberOf(slots[a] >= slots[b]); break;
        case Op::Add: slots[to] = slots[a] + slots[b]; break;
        case Op::Subtract: slots[to] = slots[a] - slots[b]; break;
        case Op::Multiply: slots[to] = slots[a] * slots[b]; break;
        case Op::Divide: slots[to] = slots[a] / slots[b]; break;
        case Op::Min: slots[to] = std::min(slots[a], slots[b]); break;
        case Op::Max: slots[to] = std::max(slots[a], slots[b]); break;
        case Op::Sense: host.callSense(a, code, slots); break;
        case Op::Act: status = host.callAction(a, code, slots); break;
        case Op::Skip: next += to; break;
        case Op::SkipIf:
            if ((slots[a] != 0) == when)
                next += to;
            break;
        case Op::SkipIfLess:
            if ((slots[a] < slots[b]) == when)
                next += to;
            break;
        case Op::SkipIfLessOrEqual:
            if ((slots[a] <= slots[b]) == when)
                next += to;
            break;
        case Op::SkipIfSensed:
            host.callSense(a, code, slots);
            if ((slots[b] != 0) == when)
                next += to;
            break;
        case Op::SkipIfNoEvent:
            if (m_events.empty())
                next += to;
            break;
        case Op::SkipIfLeft:
            if (!isActive(a))
                next += to;
            break;
        case Op::Share: host.share(m_program->variables[a], variable(m_program->variables[a])); break;
        case Op::Step: runSteps(a, host); break;
        case Op::CountHeld: slots[to] = (slots[a] != 0) == when ? slots[to] + 1 : 0; break;
        case Op::Select: next = first + (select(b) ? to : code.afterGlobals); break;
        case Op::SelectIfDue:
            if (holds(b, host))
                next = first + (select(b) ? to : code.afterGlobals);
            break;
        case Op::Choose:
            if (const int option = reconsider(a, host); option >= 0 && select(option))
                next = first + to;
            break;
        case Op::Take:
            if (m_selected.empty())
                break;
            takeSelected(host);
            if (m_stopped)
                return status;
            break;
        case Op::TestInside:
        case Op::RunInside: {
            // A game's function that throws in a transition leaves a state with no substate.
            const int inner = m_states[a].substate;
            if (inner < 0)
                return status;
            next = first + (op == Op::TestInside ? code.states[inner].tests : code.states[inner].actions);
            break;
        }
        case Op::End: return status;
        default: workOut(next[-1], slots, host);
        }
    }
}

} // namespace waywright
