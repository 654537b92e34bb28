#pragma once

#include "core/geometry/trigonometry.h"

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace waywright {

/// Headings are degrees counter-clockwise as seen from above: 0 is +X and 90 is -Z.
inline glm::dvec3 directionOfHeading(double degrees)
{
    return {cosineOf(glm::radians(degrees)), 0, -sineOf(glm::radians(degrees))};
}

inline double headingOf(const glm::dvec3& direction)
{
    return glm::degrees(arcTangentOf(-direction.z, direction.x));
}

/// A vector as seen from above.
inline glm::dvec3 flattened(const glm::dvec3& vector)
{
    return {vector.x, 0, vector.z};
}

/// The ways ahead, up and to the right for one who stands on a sphere round the origin. A heading of 0 is
/// east, and 90 north.
glm::dmat3 axesOnGlobe(const glm::dvec3& direction, double heading = 0);

} // namespace waywright
