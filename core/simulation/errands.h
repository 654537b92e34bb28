#pragma once

#include "core/simulation/turn.h"

namespace waywright {

// The standard actions that choose for themselves where to go. Their parameters are in actions.cpp.

void moveToBest(Turn& turn, const ActionRequest& request);
void fleeFrom(Turn& turn, const ActionRequest& request);
void hideFrom(Turn& turn, const ActionRequest& request);
void wander(Turn& turn, const ActionRequest& request);
void investigate(Turn& turn, const ActionRequest& request);

} // namespace waywright
