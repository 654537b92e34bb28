#pragma once

#include "core/worlds/planet/navigation/planet.h"

namespace waywright {

/// One touch of a brush on a planet.
struct LandDab {
    enum class Kind { Raise, Flatten };

    Kind kind = Kind::Raise;
    glm::dvec3 at{1, 0, 0}; ///< A direction.
    double radius = 1;      ///< At sea level.
    /// At the middle; it fades to nothing at the rim. How far the ground rises, or if negative sinks. To
    /// flatten, the distance from the centre that the ground is drawn to.
    double amount = 0;
};

/// Vertices move only toward or away from the centre, so the mesh gets no overhang.
Planet sculpted(const Planet& planet, const LandDab& dab);

} // namespace waywright
