#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// Lets the doors hear an event. They move on the next tick.
void announceToDoors(WorldState& state, Symbol event);

/// Adds a prop as a door that no event moves. It stands open until it is wanted closed.
void addDoor(const LoadedLevel& loaded, WorldState& state, Prop prop);

} // namespace waywright
