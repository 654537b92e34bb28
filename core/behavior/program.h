#pragma once

#include "core/base/problem.h"
#include "core/behavior/behavior.h"
#include "core/behavior/code.h"

#include <cmath>

namespace waywright {

/// One part of a type-checked expression. Checks and the debugger read these; a machine runs their `Code`.
struct ExpressionNode {
    using Op = waywright::Op;

    Op op = Op::Constant;
    Type type = Type::Number;
    std::uint16_t count = 0; ///< If it is not 0, `right` is the first of so many in `Program::operands`.
    std::uint16_t begin = 0; ///< Its text, within that of `source` in `Program::sources`.
    std::uint16_t end = 0;
    int source = 0;
    int left = -1; ///< An operand; or a variable's slot, a sense, or from `TimeInState` on, a state.
    int right = -1;
    double constant = 0;  ///< For `EventDatum`, the symbol of its name.
    bool isFixed = false; ///< A sense that always gives `constant`.

    /// As a step's argument. Saved slots cannot hold an entity or a text, so those are read on each tick.
    [[nodiscard]] bool isLatched() const
    {
        return op != Op::Constant && type != Type::Entity && type != Type::Text;
    }
};

struct CompiledVariable {
    std::string name;
    Literal initial;
    int slot = 0;
    bool isOfTeam = false;
};

struct CompiledAction {
    static constexpr int assignment = -1;

    int action = assignment;
    IndexRange operands; ///< An assignment has one. A value for each of `data` comes last.
    IndexRange slots;    ///< The action's memory, or the variable that is assigned.
    std::vector<Symbol> data;
    /// Of a step: a slot that says that it has begun, and then each operand that `isLatched`, as it was then.
    IndexRange latch;
};

struct CompiledStep {
    std::string name;
    IndexRange actions; ///< Only a `set` has more than one.
};

struct CompiledTransition {
    static constexpr int previous = -1;

    int target = previous;
    int when = -1;
    Symbol event = Symbol::Empty;
    int holdTicks = 0;
    int cooldownTicks = 0;
    int delayTicks = 0;
    Symbol keeper = Symbol::Empty; ///< Marks the events that it keeps during its delay.
    int timer =
        -1; ///< The first of two slots, if it has `for` or `cooldown`: ticks held, and the tick it wakes.
    bool resume = false;
    int source = 0;
    int domain = 0;   ///< It leaves all that is active inside this state.
    int listedAt = 0; ///< Its index among the source's transitions, `Subject::nextEdge`, or `option`.

    /// Stands for a state's choice of one of its substates.
    static constexpr int option = -3;

    [[nodiscard]] bool isOption() const { return listedAt == option; }
    /// It holds exactly when its condition does.
    [[nodiscard]] bool isPlain() const { return event == Symbol::Empty && timer < 0 && !isOption(); }
};

struct CompiledState {
    int parent = -1;
    int end = 0;       ///< The states after it and before this lie inside it.
    int initial = -1;  ///< Or else its first region, or its first option.
    int criteria = -1; ///< With the end of its steps and of its regions.
    int score = -1;
    int region = 0; ///< In `Program::regions`: the innermost that it lies in.
    int lane = 0;   ///< No two innermost states that are active at once have the same.
    bool isFinal = false;
    bool isParallel = false;
    bool hasNext = false;
    bool testsFailure = false; ///< Whether it asks `step_failed`.
    IndexRange enter;
    IndexRange execute;
    IndexRange steps;
    IndexRange exit;
    IndexRange transitions; ///< In order of priority, `next` last.
    IndexRange options;     ///< Also among the program's transitions: one for each substate with a score.
    IndexRange memory;      ///< The slots of its actions and its steps.
    IndexRange nodes;       ///< Of all its expressions.
    std::vector<CompiledStep> stepList;
    int progress = -1; ///< The first of two slots: the step that it is at, and how that stands.

    Selection selection = Selection::Initial;
    double margin = 0;
    int leastTicks = 0;
    int draw = -1; ///< An expression that gives a random number from 0 up to 1.
};

struct TakenTransition {
    int transition = -1;
    int from = -1;             ///< The innermost active state of its source before it,
    int to = -1;               ///< and of its target after it.
    std::vector<int> alsoFrom; ///< Those of the other regions that it left,
    std::vector<int> alsoTo;   ///< and entered.
};

/// A behavior ready to run: checked, with every name turned into an index. Machines share it.
struct Program {
    static constexpr int global = 0;

    std::string name;
    double tickRate = 30;
    std::vector<CompiledVariable> variables;
    std::vector<Argument> definitions;
    std::vector<Argument> perception;
    std::vector<CompiledState> states; ///< In the order of the file; the first is the global state.
    std::vector<int> regions{global};  ///< The global state, and each substate of a parallel one.
    int laneCount = 1;
    bool sharesVariables = false;
    std::vector<CompiledTransition> transitions;
    std::vector<int> holdingTransitions; ///< Those with `for`.
    std::vector<int> delayedTransitions;
    std::vector<CompiledAction> actions;
    std::vector<ExpressionNode> nodes;
    std::vector<int> operands;

    std::vector<double> slots; ///< As a machine starts with them.
    int lastingSlots = 0;      ///< The rest hold constants, and what is being worked out.
    Code code;

    std::vector<std::string> statePaths;
    std::vector<std::string> transitionLabels;
    std::vector<std::string> conditionTexts; ///< For each transition.
    std::vector<std::string> sources{""};
    SymbolTexts texts;

    /// These two give -1 if there is none.
    [[nodiscard]] int findState(std::string_view path) const;
    [[nodiscard]] int findTransition(const Subject& subject) const;

    /// For an option, its state.
    [[nodiscard]] Subject subjectOf(int transition) const;
    /// As its source would write it.
    [[nodiscard]] std::string targetName(int transition) const;

    /// What a part of an expression says, if it is a text in so many words.
    [[nodiscard]] std::optional<std::string> constantTextAt(int node) const;
    /// A part of an expression as it is written. Empty for one that is implied.
    [[nodiscard]] std::string_view sourceOf(int node) const;
    [[nodiscard]] std::vector<int> operandsOf(int node) const;
    /// Such as "combat/chase → attack".
    [[nodiscard]] std::string titleOf(int transition) const;

    /// A state contains itself.
    [[nodiscard]] bool contains(int outer, int inner) const
    {
        return outer <= inner && inner < states[outer].end;
    }
    /// Of two active states: whether they lie in different regions.
    [[nodiscard]] bool areApart(int a, int b) const { return !contains(a, b) && !contains(b, a); }
    /// The substate of `outer` that contains `inner`.
    [[nodiscard]] int substateToward(int outer, int inner) const;
    [[nodiscard]] std::vector<int> substatesOf(int state) const;

    [[nodiscard]] bool enters(const TakenTransition& taken, int state) const;
    [[nodiscard]] bool leaves(const TakenTransition& taken, int state) const;

    /// The fewest ticks that last `seconds`, forgiving the rounding in 0.1 * 30.
    [[nodiscard]] static int ticksIn(double seconds, double rate)
    {
        constexpr double longest = 2e9;
        return seconds > 0 ? static_cast<int>(std::fmin(std::ceil(seconds * rate - 1e-9), longest)) : 0;
    }

    Symbol intern(std::string_view text) { return texts.try_emplace(symbolOf(text), text).first->first; }
    IndexRange takeSlots(int count);
    void addVariable(const std::string& variable, const Literal& initial);
};

/// How many slots a value takes.
inline int widthOf(Type type)
{
    return type == Type::Position ? 3 : 1;
}

} // namespace waywright
