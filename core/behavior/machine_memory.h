#pragma once

#include "core/behavior/machine.h"

namespace waywright {

/// All that a machine remembers, by the symbols of names in place of indices, so that it still means
/// something once the behavior has been edited.
struct MachineMemory {
    struct OfVariable {
        Symbol name = Symbol::Empty;
        Value value;
    };

    struct OfState {
        Symbol path = Symbol::Empty;
        bool isActive = false;
        std::int64_t ticks = 0;
        Symbol substate = Symbol::Empty;
        std::vector<Symbol> left; ///< The latest first.
    };

    /// The timer of a transition, or what an action keeps.
    struct Numbers {
        Symbol owner = Symbol::Empty;
        std::vector<double> values;
    };

    std::int64_t tick = 0;
    std::vector<OfVariable> variables;
    std::vector<OfState> states;
    std::vector<Numbers> numbers;
    std::vector<Event> events;
    Event takenEvent;
};

} // namespace waywright
