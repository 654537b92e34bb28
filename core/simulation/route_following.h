#pragma once

#include "core/simulation/turn.h"

namespace waywright {

/// Walks the actor along a route for one tick, on behalf of `state`. Its place on the route is in
/// `memory`, so a state that resumes goes on to the waypoint that it was walking to.
void followRoute(Turn& turn, const Route& route, int state, double pace, std::span<double> memory);

} // namespace waywright
