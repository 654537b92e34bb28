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
        std::vector<Symbol> left;        ///< The latest first.
        std::optional<Event> takenEvent; ///< Of a region.
    };

    /// The timer of a transition, the progress of a list of steps, or what an action keeps.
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

    /// Visits each event that it holds.
    template <typename Visit>
    void forEachEvent(Visit visit)
    {
        std::ranges::for_each(events, visit);
        visit(takenEvent);
        for (OfState& state : states) {
            if (state.takenEvent)
                visit(*state.takenEvent);
        }
    }

    /// Visits each value that it holds, and the name of each event as a text.
    template <typename Visit>
    void forEachValue(Visit visit)
    {
        for (OfVariable& variable : variables)
            visit(variable.value);
        forEachEvent([&](Event& event) {
            Value name = Value::ofSymbol(event.name);
            visit(name);
            for (Datum& datum : event.data)
                visit(datum.value);
        });
    }
};

} // namespace waywright
