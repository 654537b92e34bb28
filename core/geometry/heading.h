#pragma once

#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace waywright {

/// Headings are degrees counter-clockwise as seen from above: 0 is +X and 90 is -Z.
inline glm::dvec3 directionOfHeading(double degrees)
{
    return {std::cos(glm::radians(degrees)), 0, -std::sin(glm::radians(degrees))};
}

inline double headingOf(const glm::dvec3& direction)
{
    return glm::degrees(std::atan2(-direction.z, direction.x));
}

/// A vector as seen from above.
inline glm::dvec3 flattened(const glm::dvec3& vector)
{
    return {vector.x, 0, vector.z};
}

} // namespace waywright
