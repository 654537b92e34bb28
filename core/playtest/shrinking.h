#pragma once

#include "core/playtest/quest.h"

namespace waywright {

/// A play with the same clue, of which no one input can go. Where the player may walk, a roundabout stretch
/// becomes one send. If it is cancelled, it gives what it has so far.
Play shrink(const Quest& quest, Play play, int threads, const Progress* progress = nullptr);

} // namespace waywright
