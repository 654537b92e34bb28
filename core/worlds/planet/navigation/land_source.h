#pragma once

#include "core/worlds/planet/navigation/shared_planet.h"
#include "core/worlds/planet/navigation/structure_shapes.h"

namespace waywright {

/// All that a land mesh is made from.
struct LandSource {
    SharedPlanet planet;
    std::vector<Structure> structures;
    double radius = 0; ///< The agent's, at sea level.

    /// The radius in radians.
    [[nodiscard]] double clearance() const;
    bool operator==(const LandSource&) const = default;
};

} // namespace waywright
