#pragma once

#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// Starts the leap of each body that reaches one within its stride, if all of the leap is free. Two who wait
/// at the ends of one link start together, and pass each other.
void beginLeaps(const LoadedLevel& loaded, WorldState& state, Bodies& bodies);

/// Whether `other` is about to take the link that `actor` comes to next, from its far end.
bool meetsOnLink(const Actor& actor, const Actor& other, double width);

} // namespace waywright
