#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// For the inputs that open or close a door, or put up a wall.
void applyDoorInput(const LoadedLevel& loaded, WorldState& state, const Input& input);

/// Moves the doors that are to move. One that would close on somebody waits until they have left it.
/// Whoever's path is cut, or had none, searches again.
void moveDoors(const LoadedLevel& loaded, WorldState& state, Happenings* happenings);

} // namespace waywright
