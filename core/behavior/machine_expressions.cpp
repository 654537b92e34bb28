#include "core/behavior/machine.h"

#include <array>

namespace waywright {

Value Machine::evaluate(int node, Host& host) const
{
    const Type type = m_program->nodes[node].type;
    return {type, type == Type::Position ? position(node, host) : glm::dvec3(scalar(node, host), 0, 0)};
}

double Machine::scalar(int index, Host& host) const
{
    const ExpressionNode& node = m_program->nodes[index];
    if (node.op == ExpressionNode::Op::Constant)
        return node.constant;
    return node.op == ExpressionNode::Op::Variable ? m_slots[node.left] : compute(node, host);
}

double Machine::compute(const ExpressionNode& node, Host& host) const
{
    using enum ExpressionNode::Op;
    const auto truth = [](bool value) { return value ? 1.0 : 0.0; };
    const auto event = [this]() -> const Event& {
        return m_testedEvent >= 0 ? m_events[m_testedEvent] : m_takenEvent;
    };
    switch (node.op) {
    case Or: return truth(scalar(node.left, host) != 0 || scalar(node.right, host) != 0);
    case And: return truth(scalar(node.left, host) != 0 && scalar(node.right, host) != 0);
    case Not: return truth(scalar(node.left, host) == 0);
    case Negate: return -scalar(node.left, host);
    case Abs: return std::abs(scalar(node.left, host));
    case Sense: return sense(node, host).data.x;
    case SubstateFinished: return truth(isSubstateFinished(node.left, host));
    case EventName: return Value::ofSymbol(event().name).data.x;
    case EventSender: return event().sender;
    case TimeInState: {
        const int state = node.left == Program::global ? m_states[node.left].substate : node.left;
        const StateMemory memory = state < 0 ? StateMemory() : m_states[state];
        return static_cast<double>(memory.ticks + (memory.isActive ? m_tick : 0)) / m_program->tickRate;
    }
    case SamePosition: {
        const glm::dvec3 first = position(node.left, host);
        return truth(first == position(node.right, host));
    }
    default: break;
    }

    // Named first, since C++ leaves the order of operands open and a sense can draw a random number.
    const double left = scalar(node.left, host);
    const double right = scalar(node.right, host);
    switch (node.op) {
    case Equal: return truth(left == right);
    case NotEqual: return truth(left != right);
    case Less: return truth(left < right);
    case LessOrEqual: return truth(left <= right);
    case Greater: return truth(left > right);
    case GreaterOrEqual: return truth(left >= right);
    case Add: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case Divide: return left / right;
    case Remainder: return std::fmod(left, right);
    case Min: return right < left ? right : left;
    default: return left < right ? right : left;
    }
}

glm::dvec3 Machine::position(int index, Host& host) const
{
    using enum ExpressionNode::Op;
    const ExpressionNode& node = m_program->nodes[index];
    switch (node.op) {
    case Variable: return {m_slots[node.left], m_slots[node.left + 1], m_slots[node.left + 2]};
    case Sense: return sense(node, host).data;
    case EventPosition: return (m_testedEvent >= 0 ? m_events[m_testedEvent] : m_takenEvent).position;
    case MakePosition: {
        glm::dvec3 point;
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = scalar(m_program->operands[node.right + axis], host);
        return point;
    }
    default: break;
    }
    const glm::dvec3 left = position(node.left, host);
    const glm::dvec3 right = position(node.right, host);
    return node.op == Add ? left + right : left - right;
}

Value Machine::sense(const ExpressionNode& node, Host& host) const
{
    std::array<Value, mostParameters> arguments;
    for (int i = 0; i < node.count; ++i)
        arguments[i] = evaluate(m_program->operands[node.right + i], host);
    return host.sense(node.left, std::span(arguments).first(node.count));
}

bool Machine::isSubstateFinished(int state, Host& host) const
{
    const int substate = m_states[state].substate;
    if (substate < 0)
        return false;
    const CompiledState& compiled = m_program->states[substate];
    return compiled.isFinal || (compiled.criteria >= 0 && scalar(compiled.criteria, host) != 0);
}

} // namespace waywright
