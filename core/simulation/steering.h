#pragma once

#include "core/level/input.h"
#include "core/simulation/turn.h"

namespace waywright {

/// What an actor can do under a designer's hand.
namespace by_hand {
constexpr double sneakingPace = 0.5;
constexpr double noiseRadius = 10;
/// For the playtester and the play view. An input itself may throw any distance.
constexpr double farthestThrow = 15;
constexpr double damage = 25;
constexpr double cooldown = 0.5;
constexpr double reach = 2.5;

/// Has it walk along its steering on this tick. With none, it stops.
void walkOn(Turn& turn);
} // namespace by_hand

/// `turn` is that of the input's actor.
void applyInput(Turn& turn, const Input& input);

/// Keeps an actor walking as its inputs said, and gives an NPC back to its behavior once it has arrived.
/// One with no behavior and no inputs follows its route.
void steer(Turn& turn);

} // namespace waywright
