#pragma once

#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// Whether one stands where it has come to stay.
bool hasSettled(const WorldState& state, const Bodies& bodies, EntityId id);

/// Whether the end of an actor's own path is taken, and all of the way there runs among those who have
/// settled, but for the first `lead` of it.
bool isGoalThronged(const WorldState& state, const Bodies& bodies, EntityId id, double lead = 0);

} // namespace waywright
