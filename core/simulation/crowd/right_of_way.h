#pragma once

#include "core/simulation/crowd/bodies.h"
#include "core/simulation/happening.h"

namespace waywright {

/// Ends the yields that have served their purpose, and sends those who had stood idle back to their places.
void reviewYields(const LoadedLevel& loaded, WorldState& state, Happenings* happenings);

/// Has each body that is held up ask those in its way for room, oldest errand first. This is priority
/// inheritance with swaps, as in PIBT (Okumura and others, 2022), for bodies that are not on a grid.
void clearWays(const LoadedLevel& loaded, WorldState& state, Bodies& bodies, Happenings* happenings);

} // namespace waywright
