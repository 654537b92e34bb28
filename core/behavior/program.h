#pragma once

#include "core/base/problem.h"
#include "core/behavior/value.h"

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

namespace waywright {

/// One part of a type-checked expression. Operands are indices into `Program::nodes`.
struct ExpressionNode {
    enum class Op : std::uint8_t {
        Constant,
        Variable, ///< `left` is its slot.
        Or,
        And,
        Not,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Negate,
        Min,
        Max,
        Abs,
        SamePosition,
        MakePosition,     ///< `right` is the first of three in `Program::operands`.
        Sense,            ///< `left` is the sense; `right` is the first of `count` in `Program::operands`.
        TimeInState,      ///< `left` is the state.
        SubstateFinished, ///< `left` is the state.
        EventName,
        EventSender,
        EventPosition,
    };

    Op op = Op::Constant;
    Type type = Type::Number;
    std::uint16_t count = 0;
    std::uint16_t begin = 0; ///< Its text within the expression, for the debugger.
    std::uint16_t end = 0;
    int left = -1;
    int right = -1;
    double constant = 0;
};

/// Consecutive items of one of a program's lists.
struct IndexRange {
    int begin = 0;
    int end = 0;
};

struct CompiledVariable {
    std::string name;
    Literal initial;
    int slot = 0; ///< A position takes three.
};

/// max(min(slot * factor + offset, highest), lowest): counters, timers and regeneration all have this form.
struct Affine {
    int slot = -1; ///< Negative if the expression has some other form.
    int stage = 0; ///< How many of the four parts below are spoken for.
    double factor = 1;
    double offset = -0.0; ///< The one number whose addition changes no bit.
    double highest = std::numeric_limits<double>::infinity();
    double lowest = -std::numeric_limits<double>::infinity();
};

/// A condition can hold only while its slot is in this range, ends included.
struct RangeTest {
    int slot = 0;
    double lowest = 1;
    double highest = 0;
};

/// While none of these is in range, no transition can be taken, and a tick need not look.
using Tripwires = std::array<RangeTest, 4>;

struct CompiledAction {
    static constexpr int assignment = -1;

    int action = assignment;
    IndexRange operands; ///< An assignment has one.
    IndexRange slots;    ///< The action's memory, or the variable that is assigned.
    Affine shortcut;
};

struct CompiledTransition {
    static constexpr int previous = -1;

    int target = previous;
    int when = -1;
    Symbol event = Symbol::Empty;
    int holdTicks = 0;
    int cooldownTicks = 0;
    int timer =
        -1; ///< The first of two slots, if it has `for` or `cooldown`: ticks held, and the tick it wakes.
    bool resume = false;
    int source = 0;
    int listedAt = 0; ///< Its index among the source's transitions, or `Subject::nextEdge`.
};

struct CompiledState {
    int parent = -1;
    int initial = -1;
    int criteria = -1;
    bool isFinal = false;
    IndexRange enter;
    IndexRange execute;
    IndexRange exit;
    IndexRange transitions; ///< In order of priority, `next` last.
    IndexRange memory;      ///< The slots of its actions.
    IndexRange nodes;       ///< Of all its expressions.
    int executesFrom = -1;  ///< The outermost of it and its parents with something to execute.
    std::optional<Tripwires> tripwires;
};

struct TakenTransition {
    int transition = -1;
    int from = -1; ///< The innermost active state before it,
    int to = -1;   ///< and after it.
};

/// A behavior ready to run: checked, with every name turned into an index. Machines share it.
struct Program {
    static constexpr int global = 0;

    std::string name;
    double tickRate = 30;
    std::vector<CompiledVariable> variables;
    std::vector<CompiledState> states; ///< Parents before their substates; the first is the global state.
    std::vector<CompiledTransition> transitions;
    std::vector<int> holdingTransitions; ///< Those with `for`.
    std::vector<CompiledAction> actions;
    std::vector<ExpressionNode> nodes;
    std::vector<int> operands;
    int slotCount = 0;

    std::vector<std::string> statePaths;
    std::vector<std::string> transitionLabels;
    std::vector<std::string> conditionTexts; ///< For each transition.
    SymbolTexts texts;

    /// These two give -1 if there is none.
    [[nodiscard]] int findState(std::string_view path) const;
    [[nodiscard]] int findTransition(const Subject& subject) const;

    [[nodiscard]] Subject subjectOf(int transition) const;
    [[nodiscard]] std::string targetName(int transition) const;

    /// What a part of an expression says, if it is a text in so many words.
    [[nodiscard]] std::optional<std::string> constantTextAt(int node) const;
    /// Such as "combat/chase → attack".
    [[nodiscard]] std::string titleOf(int transition) const;

    [[nodiscard]] bool enters(const TakenTransition& taken, int state) const;
    [[nodiscard]] bool leaves(const TakenTransition& taken, int state) const;

    /// The fewest ticks that last `seconds`, forgiving the rounding in 0.1 * 30.
    [[nodiscard]] static int ticksIn(double seconds, double rate)
    {
        constexpr double longest = 2e9;
        return seconds > 0 ? static_cast<int>(std::fmin(std::ceil(seconds * rate - 1e-9), longest)) : 0;
    }

    Symbol intern(std::string_view text) { return texts.try_emplace(symbolOf(text), text).first->first; }
};

} // namespace waywright
