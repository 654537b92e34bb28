#pragma once

#include "core/worlds/side/navigation/side_physics.h"

namespace waywright {

/// A place on a span, and buttons that may leave it there.
struct TakeOff {
    double along = 0;
    Buttons buttons;
};

/// Those that are worth trying.
std::vector<TakeOff> takeOffsFrom(const BodySpace& space, int span);

/// Of a jump that ends in the longest safe fall.
double secondsInAir(const Gait& gait);

} // namespace waywright
