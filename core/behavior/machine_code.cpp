#include "core/behavior/machine.h"
#include "core/geometry/trigonometry.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace waywright {
namespace {

/// Left unset until a call fills it: clearing it would take as long as the call.
union ArgumentBuffer {
    ArgumentBuffer() {} // NOLINT(modernize-use-equals-default): that would be deleted.

    std::array<Value, mostParameters> values;
};

double numberOf(bool truth)
{
    return truth ? 1 : 0;
}

glm::dvec3 positionAt(const double* slot)
{
    return {slot[0], slot[1], slot[2]};
}

Value valueAt(const Operand& operand, const double* slots)
{
    const double* slot = slots + operand.slot;
    return {operand.type, operand.type == Type::Position ? positionAt(slot) : glm::dvec3(*slot, 0, 0)};
}

void store(const glm::dvec3& data, int width, double* slot)
{
    slot[0] = data.x;
    if (width > 1) {
        slot[1] = data.y;
        slot[2] = data.z;
    }
}

[[gnu::always_inline]] inline std::span<const Value> argumentsOf(const CallSite& call, const Code& code,
                                                                 const double* slots, ArgumentBuffer& buffer)
{
    const Operand* operands = code.operands.data() + call.arguments.begin;
    const int count = call.arguments.size();
    for (int i = 0; i < count; ++i)
        std::construct_at(&buffer.values[i], valueAt(operands[i], slots));
    return {buffer.values.data(), static_cast<std::size_t>(count)};
}

[[gnu::noinline]] ActionStatus actWithData(ActionRequest request, const CallSite& call, const Code& code,
                                           const double* slots, Host& host)
{
    std::array<Datum, mostData> data;
    for (std::size_t i = 0; i < call.data.size(); ++i)
        data[i] = {call.data[i], valueAt(code.operands[call.arguments.end + i], slots)};
    request.data = std::span(data).first(call.data.size());
    return host.act(request);
}

glm::dvec3 directionBetween(const glm::dvec3& from, const glm::dvec3& to)
{
    const double length = glm::length(to - from);
    return length > 0 ? (to - from) / length : glm::dvec3(0);
}

/// The shares of north and of east with which the great circle sets out.
glm::dvec3 bearingBetween(const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 start = glm::radians(from);
    const glm::dvec3 end = glm::radians(to);
    const double turn = end.y - start.y;
    const double north =
        cosineOf(start.x) * sineOf(end.x) - sineOf(start.x) * cosineOf(end.x) * cosineOf(turn);
    return directionBetween(glm::dvec3(0), {north, sineOf(turn) * cosineOf(end.x), 0});
}

double degreesBetween(const glm::dvec3& a, const glm::dvec3& b)
{
    // Adding 0 turns -0 into 0, which keeps the angle to no direction from being 180.
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b) + 0.0));
}

} // namespace

ActionStatus Machine::run(const Instruction* next, double* slots, Host& host)
{
    const Code& code = m_program->code;
    const Instruction* const first = code.instructions.data();
    ActionStatus status = ActionStatus::Succeeded;
    ArgumentBuffer buffer;
    for (;;) {
        const auto& [op, to, a, b] = *next++;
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
        case Op::Sense: {
            const CallSite& call = code.calls[a];
            store(host.sense(call.callee, argumentsOf(call, code, slots, buffer), call.state).data, b,
                  slots + to);
            break;
        }
        case Op::Act: {
            const CallSite& call = code.calls[a];
            const ActionRequest request{call.callee,
                                        call.state,
                                        argumentsOf(call, code, slots, buffer),
                                        {slots + call.memory.begin, slots + call.memory.end},
                                        {},
                                        call.isStep};
            status = call.data.empty() ? host.act(request) : actWithData(request, call, code, slots, host);
            break;
        }
        case Op::Skip: next += to; break;
        case Op::SkipIf:
            if (slots[a] != 0)
                next += to;
            break;
        case Op::SkipUnless:
            if (slots[a] == 0)
                next += to;
            break;
        case Op::SkipIfLeft:
            if (!isActive(a))
                next += to;
            break;
        case Op::Share: host.share(m_program->variables[a], variable(m_program->variables[a])); break;
        case Op::Step: runSteps(a, host); break;
        case Op::CountHeld: slots[to] = slots[a] != 0 ? slots[to] + 1 : 0; break;
        case Op::SelectIf:
            if (slots[a] != 0)
                next = first + (select(b) ? to : code.afterGlobals);
            break;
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
        case Op::GoTo: next = first + to; break;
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

/// The instructions that are rare, or slow anyway.
void Machine::workOut(const Instruction& instruction, double* slots, Host& host)
{
    const auto& [op, to, a, b] = instruction;
    double& result = slots[to];
    switch (op) {
    case Op::Remainder: result = std::fmod(slots[a], slots[b]); break;
    case Op::Negate: result = -slots[a]; break;
    case Op::Abs: result = std::abs(slots[a]); break;
    case Op::Length: result = glm::length(positionAt(slots + a)); break;
    case Op::Dot: result = glm::dot(positionAt(slots + a), positionAt(slots + b)); break;
    case Op::Angle: result = degreesBetween(positionAt(slots + a), positionAt(slots + b)); break;
    case Op::Direction:
        store((host.hasPlacesInDegrees() ? bearingBetween : directionBetween)(positionAt(slots + a),
                                                                              positionAt(slots + b)),
              3, &result);
        break;
    case Op::SamePosition: result = numberOf(positionAt(slots + a) == positionAt(slots + b)); break;
    case Op::TimeInState: {
        const int state = a == Program::global ? m_states[a].substate : a;
        result = state < 0 ? 0 : static_cast<double>(ticksIn(state)) / m_program->tickRate;
        break;
    }
    case Op::SubstateFinished: result = numberOf(isSubstateFinished(a, slots, host)); break;
    case Op::StepsDone: {
        const auto count = std::ssize(m_program->states[a].stepList);
        result = numberOf(count > 0 && progressOf(a).step == count);
        break;
    }
    case Op::StepFailed: result = numberOf(hasFailedStep(a)); break;
    case Op::EventName: result = Value::ofSymbol(eventOf(a).name).data.x; break;
    case Op::EventSender: result = eventOf(a).sender; break;
    case Op::EventPosition: store(eventOf(a).position, 3, &result); break;
    default: {
        const ExpressionNode& node = m_program->nodes[b];
        const std::vector<Datum>& data = eventOf(a).data;
        const auto datum = std::ranges::find(data, Value::ofNumber(node.constant).symbol(), &Datum::name);
        const bool isThere = datum != data.end() && datum->value.type == node.type;
        store((isThere ? datum->value : Value::blank(node.type)).data, widthOf(node.type), &result);
    }
    }
}

double Machine::run(const Routine& routine, Host& host)
{
    if (!routine)
        return 1;
    run(routine.entry, host);
    return m_slots.empty() ? 0 : m_slots[routine.result];
}

Value Machine::evaluate(int node, Host& host) const
{
    const auto& [range, slot] = m_program->code.nodes[node];
    const Operand result{slot, m_program->nodes[node].type};
    if (range.size() == 0)
        return valueAt(result, m_slots.data());
    std::vector<Instruction> instructions(range.size() + 1);
    std::copy_n(&m_program->code.instructions[range.begin], range.size(), instructions.begin());
    // An expression changes nothing but slots, and these are a copy.
    std::vector<double> slots = m_slots;
    const_cast<Machine*>(this)->run(instructions.data(), slots.data(), host);
    return valueAt(result, slots.data());
}

bool Machine::isFinished(int state, double* slots, Host& host)
{
    const Routine& criteria = m_program->code.states[state].criteria;
    if (m_program->states[state].isFinal || !criteria)
        return m_program->states[state].isFinal;
    run(&m_program->code.instructions[criteria.entry], slots, host);
    return slots[criteria.result] != 0;
}

bool Machine::isSubstateFinished(int state, double* slots, Host& host)
{
    const std::vector<CompiledState>& states = m_program->states;
    if (m_states[state].substate < 0)
        return false;
    if (!states[state].isParallel)
        return isFinished(m_states[state].substate, slots, host);
    for (int region = state + 1; region < states[state].end; region = states[region].end) {
        // A region with no criteria of its own ends in a substate that leads nowhere.
        const int inner = m_states[region].substate;
        const bool endsInside = states[region].criteria < 0 && inner >= 0 && !states[inner].hasNext;
        if (!isFinished(region, slots, host) && !(endsInside && isFinished(inner, slots, host)))
            return false;
    }
    return true;
}

} // namespace waywright
