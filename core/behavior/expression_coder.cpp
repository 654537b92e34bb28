#include "core/behavior/expression_coder.h"

#include <bit>

namespace waywright {

ExpressionCoder::ExpressionCoder(Program& program) : m_program(program), m_code(program.code)
{
    m_code.nodes.resize(program.nodes.size());
}

void ExpressionCoder::startOn(int state)
{
    m_state = state;
    for (m_depth = 0; state > Program::global; state = m_program.states[state].parent)
        ++m_depth;
    m_scratch.resize(std::max(m_scratch.size(), m_depth + 1));
    m_scratch[m_depth].taken = {};
}

int ExpressionCoder::emit(Op op, int to, int a, int b, bool when)
{
    m_code.instructions.push_back({op, when, to, a, b});
    return here() - 1;
}

void ExpressionCoder::land(int instruction)
{
    m_code.instructions[instruction].to = here() - instruction - 1;
}

void ExpressionCoder::copy(int to, int from, Type type)
{
    for (int axis = 0; axis < widthOf(type); ++axis)
        emit(Op::Copy, to + axis, from + axis);
}

int ExpressionCoder::constant(double value)
{
    const auto [known, isNew] = m_constants.try_emplace(std::bit_cast<std::uint64_t>(value));
    if (isNew) {
        known->second = m_program.takeSlots(1).begin;
        m_program.slots.back() = value;
    }
    return known->second;
}

int ExpressionCoder::temporary(Type type)
{
    const std::size_t kind = type == Type::Position ? 1 : 0;
    std::vector<int>& slots = m_scratch[m_depth].slots[kind];
    std::size_t& taken = m_scratch[m_depth].taken[kind];
    if (taken == slots.size())
        slots.push_back(m_program.takeSlots(widthOf(type)).begin);
    return slots[taken++];
}

int ExpressionCoder::addCall(CallSite site, const std::vector<int>& operands, IndexRange latch)
{
    std::vector<Operand> values;
    values.reserve(operands.size());
    int latched = latch.begin + 1;
    for (const int operand : operands) {
        const ExpressionNode& node = m_program.nodes[operand];
        if (latch.size() == 0 || !node.isLatched()) {
            values.push_back({add(operand), node.type});
            continue;
        }
        const int skip = emit(Op::SkipIf, 0, latch.begin);
        copy(latched, add(operand), node.type);
        land(skip);
        values.push_back({std::exchange(latched, latched + widthOf(node.type)), node.type});
    }
    if (latch.size() > 0)
        copy(latch.begin, constant(1), Type::Boolean);
    site.state = m_state;
    site.arguments.begin = static_cast<int>(m_code.operands.size());
    site.arguments.end = site.arguments.begin + static_cast<int>(values.size() - site.data.size());
    m_code.operands.insert(m_code.operands.end(), values.begin(), values.end());
    m_code.calls.push_back(std::move(site));
    return static_cast<int>(m_code.calls.size()) - 1;
}

int ExpressionCoder::add(int node)
{
    const int begin = here();
    const int slot = addValueOf(node);
    m_code.nodes[node] = {{begin, here()}, slot};
    return slot;
}

void ExpressionCoder::assign(int slot, int node)
{
    const int begin = here();
    const int result = add(node);
    const ExpressionNode& part = m_program.nodes[node];
    if (here() > begin && part.type == Type::Number && part.op >= Op::Add && part.op <= Op::Abs)
        m_code.instructions.back().to = m_code.nodes[node].slot = slot;
    else
        copy(slot, result, part.type);
}

void ExpressionCoder::addSkips(int node, bool when, std::vector<int>& skips)
{
    const ExpressionNode& part = m_program.nodes[node];
    if (part.op == Op::Not) {
        addSkips(part.left, !when, skips);
    } else if (part.op == Op::And || part.op == Op::Or) {
        const bool settles = part.op == Op::Or;
        std::vector<int> pastRight;
        addSkips(part.left, settles, settles == when ? skips : pastRight);
        addSkips(part.right, when, skips);
        for (const int skip : pastRight)
            land(skip);
    } else if (part.op >= Op::Less && part.op <= Op::GreaterOrEqual) {
        int lesser = add(part.left);
        int greater = add(part.right);
        if (part.op >= Op::Greater)
            std::swap(lesser, greater);
        skips.push_back(
            emit(part.op == Op::Less || part.op == Op::Greater ? Op::SkipIfLess : Op::SkipIfLessOrEqual, 0,
                 lesser, greater, when));
    } else if (part.op == Op::Sense && !part.isFixed) {
        const int call = addSense(node);
        skips.push_back(emit(Op::SkipIfSensed, 0, call, m_code.calls[call].result.slot, when));
    } else {
        skips.push_back(emit(Op::SkipIf, 0, add(node), 0, when));
    }
}

std::optional<double> ExpressionCoder::constantOf(int node) const
{
    const ExpressionNode& part = m_program.nodes[node];
    if (part.op == Op::Constant || part.isFixed)
        return part.constant;
    // As in `2 * dt`.
    const bool isProduct = part.op == Op::Multiply && m_program.nodes[part.left].op == Op::Constant &&
                           m_program.nodes[part.right].op == Op::Constant;
    return isProduct
               ? std::optional(m_program.nodes[part.left].constant * m_program.nodes[part.right].constant)
               : std::nullopt;
}

int ExpressionCoder::addSense(int node)
{
    const ExpressionNode& part = m_program.nodes[node];
    const int call = addCall({.callee = part.left}, m_program.operandsOf(node));
    m_code.calls[call].result = {temporary(part.type), part.type};
    return call;
}

int ExpressionCoder::addValueOf(int node)
{
    const ExpressionNode& part = m_program.nodes[node];
    const std::vector<int> operands = m_program.operandsOf(node);
    if (const auto known = constantOf(node)) {
        for (const int operand : operands)
            add(operand);
        return constant(*known);
    }
    switch (part.op) {
    case Op::Sense: {
        const int call = addSense(node);
        emit(Op::Sense, 0, call);
        return m_code.calls[call].result.slot;
    }
    case Op::Variable: return part.left;
    case Op::X: return add(part.left);
    case Op::Y: return add(part.left) + 1;
    case Op::Z: return add(part.left) + 2;
    case Op::Or:
    case Op::And:
    case Op::If: return addBranches(part, operands);
    case Op::MakePosition: return addPosition(operands);
    default: break;
    }
    if (part.op < Op::Sense)
        return addByAxis(part, operands);
    const int result = temporary(part.type);
    // A datum's name and type are in its node.
    emit(part.op, result, part.left, node);
    return result;
}

int ExpressionCoder::addByAxis(const ExpressionNode& node, const std::vector<int>& operands)
{
    std::array<int, 3> slots{};
    for (std::size_t i = 0; i < operands.size(); ++i)
        slots[i] = add(operands[i]);
    const int result = temporary(node.type);
    for (int axis = 0; axis < (node.op == Op::Direction ? 1 : widthOf(node.type)); ++axis) {
        const auto slotOf = [&](std::size_t i) {
            return slots[i] +
                   (i < operands.size() && m_program.nodes[operands[i]].type == Type::Position ? axis : 0);
        };
        const int to = result + axis;
        if (node.op == Op::Lerp) {
            emit(Op::Subtract, to, slotOf(1), slotOf(0));
            emit(Op::Multiply, to, to, slotOf(2));
            emit(Op::Add, to, slotOf(0), to);
        } else {
            emit(node.op, to, slotOf(0), slotOf(1));
        }
    }
    return result;
}

int ExpressionCoder::addBranches(const ExpressionNode& node, const std::vector<int>& operands)
{
    const int result = temporary(node.type);
    const int condition = add(operands[0]);
    if (node.op != Op::If)
        copy(result, condition, Type::Boolean);
    int skip = emit(Op::SkipIf, 0, condition, 0, node.op == Op::Or);
    copy(result, add(operands[1]), node.type);
    if (node.op == Op::If) {
        const int pastElse = emit(Op::Skip);
        land(std::exchange(skip, pastElse));
        copy(result, add(operands[2]), node.type);
    }
    land(skip);
    return result;
}

int ExpressionCoder::addPosition(const std::vector<int>& operands)
{
    const int result = temporary(Type::Position);
    for (int axis = 0; axis < 3; ++axis)
        copy(result + axis, add(operands[axis]), Type::Number);
    return result;
}

} // namespace waywright
