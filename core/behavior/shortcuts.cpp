#include "core/behavior/shortcuts.h"

namespace waywright {
namespace {

class ShortcutFinder {
public:
    explicit ShortcutFinder(const Program& program) : m_program(program) {}

    [[nodiscard]] std::optional<Affine> affineOf(int index) const
    {
        using enum ExpressionNode::Op;
        const ExpressionNode& node = m_program.nodes[index];
        if (node.op == Variable && node.type != Type::Position)
            return Affine{node.left};
        const bool isArithmetic =
            node.op == Add || node.op == Subtract || node.op == Multiply || node.op == Min || node.op == Max;
        const auto constant = isArithmetic ? constantOf(node.right) : std::nullopt;
        auto form = constant ? affineOf(node.left) : std::nullopt;
        if (!form)
            return std::nullopt;
        // Each part is used once and in the order that `Affine` applies them, so nothing is reassociated.
        const int stage = node.op == Multiply ? 1 : node.op == Min ? 3 : node.op == Max ? 4 : 2;
        if (std::exchange(form->stage, stage) >= stage)
            return std::nullopt;
        *std::array{&form->factor, &form->offset, &form->highest, &form->lowest}[stage - 1] =
            node.op == Subtract ? -*constant : *constant;
        return form;
    }

    [[nodiscard]] std::optional<RangeTest> rangeOf(int index) const
    {
        using enum ExpressionNode::Op;
        constexpr double any = std::numeric_limits<double>::infinity();
        const ExpressionNode& node = m_program.nodes[index];
        if (node.op == Variable)
            return RangeTest{node.left, 1, 1};
        const bool isComparison = node.op >= Equal && node.op <= GreaterOrEqual && node.op != NotEqual;
        if ((node.op != Not && !isComparison) || m_program.nodes[node.left].op != Variable)
            return std::nullopt;
        const auto bound = node.op == Not ? 0.0 : constantOf(node.right);
        if (!bound)
            return std::nullopt;
        const bool isBelow = node.op == Less || node.op == LessOrEqual;
        const bool isAbove = node.op == Greater || node.op == GreaterOrEqual;
        return RangeTest{m_program.nodes[node.left].left, isBelow ? -any : *bound, isAbove ? any : *bound};
    }

    /// Nothing if one of the transitions that can leave `innermost` is not a simple range.
    [[nodiscard]] std::optional<Tripwires> tripwiresOf(int innermost) const
    {
        Tripwires wires;
        std::size_t count = 0;
        for (int state = innermost, inner = -1; state >= 0;
             inner = std::exchange(state, m_program.states[state].parent)) {
            const IndexRange range = m_program.states[state].transitions;
            for (int index = range.begin; index < range.end; ++index) {
                const CompiledTransition& transition = m_program.transitions[index];
                if (state == Program::global && transition.target == inner)
                    continue;
                const auto test = transition.when >= 0 ? rangeOf(transition.when) : std::nullopt;
                if (!test || count == wires.size())
                    return std::nullopt;
                wires[count++] = *test;
            }
        }
        return wires;
    }

private:
    [[nodiscard]] std::optional<double> constantOf(int index) const
    {
        const ExpressionNode& node = m_program.nodes[index];
        if (node.op == ExpressionNode::Op::Constant)
            return node.constant;
        const auto left = node.op == ExpressionNode::Op::Multiply ? constantOf(node.left) : std::nullopt;
        const auto right = left ? constantOf(node.right) : std::nullopt;
        return right ? std::optional(*left * *right) : std::nullopt;
    }

    const Program& m_program;
};

} // namespace

void addShortcuts(Program& program)
{
    const ShortcutFinder finder(program);
    for (CompiledAction& action : program.actions) {
        if (action.action == CompiledAction::assignment)
            action.shortcut = finder.affineOf(program.operands[action.operands.begin]).value_or(Affine());
    }
    for (int index = 1; index < std::ssize(program.states); ++index) {
        CompiledState& state = program.states[index];
        state.executesFrom = state.parent == Program::global ? -1 : program.states[state.parent].executesFrom;
        if (state.executesFrom < 0 && state.execute.begin < state.execute.end)
            state.executesFrom = index;
        if (state.initial < 0 && program.slotCount > 0)
            state.tripwires = finder.tripwiresOf(index);
    }
}

} // namespace waywright
