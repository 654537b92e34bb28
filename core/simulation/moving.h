#pragma once

#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"

namespace waywright {

/// How far a body that the game owns may be from where steering has it, before its path is planned again.
double leashOf(const Actor& actor, const Role& role, double tickRate);

/// Before a tick's turns: puts steering where the game has the body, or back on ground that has changed, and
/// plans again.
void regainFooting(const Turn& turn);

/// The end of a turn: walks, turns, and raises the events of the zones that it has entered.
void moveBody(const Turn& turn, Motor& motor);

} // namespace waywright
