#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace waywright {

/// How one transition fared on one tick.
struct TransitionTest {
    enum class Outcome : std::uint8_t {
        Fires,
        Outranked, ///< It holds, but `rival` came first.
        Dropped, ///< It was selected, but so was `rival`, in an earlier region, which leaves the same states.
        Outscored,    ///< An option that was not chosen.
        Delayed,      ///< Its event has come, and its delay has `ticks` to go.
        AlreadyThere, ///< A global one holds, or it is an option, and its target is active.
        Resting,      ///< Its cooldown has `ticks` to go.
        TooBrief,     ///< Its condition has held for only `ticks`.
        EventTooNew,  ///< Its event was raised on this very tick.
        NoEvent,
        ConditionFails,
        Inactive, ///< Its state is not active.
        Stopped,
    };
    static constexpr std::array<std::string_view, 13> outcomeNames{
        "fired",         "outranked",     "dropped",      "outscored",
        "delayed",       "already_there", "cooling_down", "not_held_long_enough",
        "event_too_new", "no_event",      "false",        "inactive",
        "stopped"};

    Outcome outcome = Outcome::Inactive;
    int rival = -1;
    int ticks = 0;
};

} // namespace waywright
