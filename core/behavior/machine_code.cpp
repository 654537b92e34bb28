#include "core/behavior/interpreter.h"
#include "core/behavior/machine.h"
#include "core/geometry/trigonometry.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace waywright {
namespace {

double numberOf(bool truth)
{
    return truth ? 1 : 0;
}

glm::dvec3 positionAt(const double* slot)
{
    return {slot[0], slot[1], slot[2]};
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
    return glm::degrees(arcTangentOf(glm::length(glm::cross(a, b)), glm::dot(a, b) + 0.0));
}

} // namespace

ActionStatus Machine::run(const Instruction* next, double* slots, Host& host)
{
    return interpret(next, slots, host);
}

/// The instructions that are rare, or slow anyway.
void Machine::workOut(const Instruction& instruction, double* slots, Host& host)
{
    const auto& [op, when, to, a, b] = instruction;
    const Operand position{to, Type::Position};
    double& result = slots[to];
    switch (op) {
    case Op::Remainder: result = std::fmod(slots[a], slots[b]); break;
    case Op::Negate: result = -slots[a]; break;
    case Op::Abs: result = std::abs(slots[a]); break;
    case Op::Length: result = glm::length(positionAt(slots + a)); break;
    case Op::Dot: result = glm::dot(positionAt(slots + a), positionAt(slots + b)); break;
    case Op::Angle: result = degreesBetween(positionAt(slots + a), positionAt(slots + b)); break;
    case Op::Direction:
        putAt(position,
              (host.hasPlacesInDegrees() ? bearingBetween : directionBetween)(positionAt(slots + a),
                                                                              positionAt(slots + b)),
              slots);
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
    case Op::EventPosition: putAt(position, eventOf(a).position, slots); break;
    default: {
        const ExpressionNode& node = m_program->nodes[b];
        const Datum* datum = datumOf(a, Value::ofNumber(node.constant).symbol());
        const bool isThere = datum != nullptr && datum->value.type == node.type;
        putAt({to, node.type}, (isThere ? datum->value : Value::blank(node.type)).data, slots);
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
