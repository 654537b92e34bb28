#pragma once

#include "core/simulation/crowd/bodies.h"
#include "core/simulation/happening.h"

namespace waywright {

/// After the walkers, who have gone round the flyers where those were: moves each flyer in turn, by the rules
/// in docs/navigation/flight.md.
void moveFlyers(const LoadedLevel& loaded, WorldState& state, const Bodies& bodies, Happenings* happenings);

} // namespace waywright
