#pragma once

#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// Whether the end of an actor's own path is taken, and all that is left of the way there runs among those
/// who have come to stay.
bool isGoalThronged(const WorldState& state, const Bodies& bodies, EntityId id);

} // namespace waywright
