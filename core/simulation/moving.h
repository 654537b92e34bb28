#pragma once

#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"

namespace waywright {

/// How far a body that the game owns may be from where steering has it, before its path is planned again.
double leashOf(const Actor& actor, const Role& role, double tickRate);

/// Before anyone decides: puts steering where the game has the body, or back on ground that has changed, and
/// plans again.
void regainFooting(const Turn& turn);

/// After all have decided: moves and turns every body, and raises the events of the zones that they enter.
/// `strides` has how far each would walk.
void moveBodies(const LoadedLevel& loaded, WorldState& state, std::span<const double> strides,
                Happenings* happenings);

} // namespace waywright
