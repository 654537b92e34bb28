#pragma once

#include "core/worlds/planet/navigation/planet_navigator.h"

namespace waywright {

/// `navigator` must be a planet's. The mesh lives as long as it does.
const LandMesh& landOf(const Navigator& navigator);

/// The direction that is reached from a point by a step along the ground, which is at a right angle to it.
glm::dvec3 directionAfter(const glm::dvec3& point, const glm::dvec3& step);

} // namespace waywright
