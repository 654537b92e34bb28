#pragma once

#include "core/simulation/world.h"

namespace waywright {

/// Where two runs part.
struct Difference {
    std::int64_t tick = 0;
    std::string npc;
    std::string text; ///< Such as "Aldric is in patrol; before, in combat/chase".
};

/// Compares what a player could see: who is there, and each one's state, health, place and facing.
/// Variables are left out, or changing a threshold would always differ at tick 0.
std::optional<Difference> differenceBetween(const World& before, const World& now);

} // namespace waywright
