#pragma once

#include "core/behavior/value.h"

#include <vector>

// What a machine runs: one list of instructions over its slots. Variables, constants and the parts of
// expressions all have slots, and a position has three.

namespace waywright {

/// Consecutive items of one of a program's lists.
struct IndexRange {
    int begin = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - begin; }
};

/// What a part of an expression does, or an instruction.
enum class Op : std::uint8_t {
    Constant,
    Variable,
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
    X,
    Y,
    Z,
    Length,
    Dot,
    Angle,
    Direction,
    SamePosition,
    MakePosition,
    Lerp,
    If,
    Sense,
    TimeInState,
    SubstateFinished,
    StepsDone,
    StepFailed,
    EventName,
    EventSender,
    EventPosition,
    EventDatum,

    // Only instructions have the rest.
    Copy,
    Skip,       ///< The next `to` instructions.
    SkipIf,     ///< The same if the slot `a` is as true as `when`,
    SkipIfLess, ///< or a comparison of the slots `a` and `b` is,
    SkipIfLessOrEqual,
    SkipIfSensed,  ///< or the answer to the call `a`;
    SkipIfLeft,    ///< or if the state `a` is not active,
    SkipIfNoEvent, ///< or no event waits.
    Act,           ///< Makes the call `a`.
    Share,         ///< Tells the host of the variable `a`.
    Step,          ///< Goes on with the steps of the state `a`.
    CountHeld,     ///< Adds a tick to the timer `to` if the slot `a` is as true as `when`, or else resets it.
    Select,        ///< Selects the transition `b`, and then goes to `to`.
    SelectIfDue,   ///< The same if one with an event or a timer holds.
    Choose,        ///< The same if the state `a` has a better substate.
    Take,          ///< The transitions that have been selected.
    TestInside,    ///< Goes to the tests of the active substate of `a`,
    RunInside,     ///< or to its actions.
    End,
};

/// Unless its `Op` says otherwise, it puts what it makes of the slots `a` and `b` in the slot `to`.
struct Instruction {
    Op op = Op::End;
    bool when = true;
    int to = 0;
    int a = 0;
    int b = 0;
};

struct Operand {
    int slot = 0;
    Type type = Type::Number;
};

/// One place where a sense is asked or an action is done.
struct CallSite {
    int callee = 0; ///< Its place in the vocabulary.
    int state = 0;
    IndexRange arguments; ///< In `Code::operands`. A value for each of `data` follows them.
    IndexRange memory;
    Operand result; ///< Of a sense.
    bool isAction = false;
    bool isStep = false;
    std::vector<Symbol> data;
};

/// Instructions that end by themselves, and the slot of what they give.
struct Routine {
    int entry = -1;
    int result = 0;

    explicit operator bool() const { return entry >= 0; }
};

struct StateCode {
    int tests = 0; ///< These two go on into its active substates, and then into the next region.
    int actions = 0;
    Routine enter;
    Routine exit;
    Routine criteria;
    Routine score; ///< Its result stays until the next time.
    Routine draw;
    std::vector<Routine> steps;
};

/// The instructions that work out one part of an expression, and where they leave it.
struct NodeCode {
    IndexRange instructions;
    int slot = 0;
};

struct Code {
    std::vector<Instruction> instructions;
    std::vector<CallSite> calls;
    std::vector<Operand> operands;
    int tick = 0;         ///< A whole one,
    int decision = 0;     ///< the part of it after the global `execute`,
    int afterGlobals = 0; ///< and the part after the global transitions.
    Routine opening;      ///< The global `execute` alone.
    std::vector<StateCode> states;
    std::vector<Routine> conditions; ///< By transition.
    std::vector<NodeCode> nodes;
};

} // namespace waywright
