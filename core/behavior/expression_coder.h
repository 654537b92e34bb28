#pragma once

#include "core/behavior/program.h"

namespace waywright {

/// Appends the instructions of expressions to a program's code.
class ExpressionCoder {
public:
    explicit ExpressionCoder(Program& program);

    /// The slot in which the instructions leave its value. It is free again after the next `startOn`.
    int add(int node);

    /// The same into a variable's slots.
    void assign(int slot, int node);

    /// Instructions that skip on if a condition is as true as `when`. They are added to `skips`, for `land`.
    /// `Machine::evaluate` cannot take these parts, so a later `add` must repeat them.
    void addSkips(int node, bool when, std::vector<int>& skips);

    /// Begins a statement of a state. A state can ask its substates' criteria in the middle of an expression,
    /// so each depth works in slots of its own.
    void startOn(int state);

    /// Gives the index of the instruction.
    int emit(Op op, int to = 0, int a = 0, int b = 0, bool when = true);
    /// Makes the skip at `instruction` end here.
    void land(int instruction);
    void copy(int to, int from, Type type);
    int constant(double value);
    /// Works out `operands` in order, and gives the index of the call. `latch` is a `CompiledAction`'s.
    int addCall(CallSite site, const std::vector<int>& operands, IndexRange latch = {});

    [[nodiscard]] int here() const { return static_cast<int>(m_code.instructions.size()); }

private:
    /// The slots of one depth, by width, and how many of each the statement has taken.
    struct Scratch {
        std::array<std::vector<int>, 2> slots;
        std::array<std::size_t, 2> taken{};
    };

    [[nodiscard]] std::optional<double> constantOf(int node) const;
    /// Gives the index of the call, which has a slot for its answer.
    int addSense(int node);
    int addValueOf(int node);
    int addByAxis(const ExpressionNode& node, const std::vector<int>& operands);
    int addBranches(const ExpressionNode& node, const std::vector<int>& operands);
    int addPosition(const std::vector<int>& operands);
    int temporary(Type type);

    Program& m_program;
    Code& m_code;
    int m_state = Program::global;
    std::size_t m_depth = 0;
    std::vector<Scratch> m_scratch{1};
    std::map<std::uint64_t, int> m_constants; ///< By their bits.
};

} // namespace waywright
