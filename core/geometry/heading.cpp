#include "core/geometry/heading.h"

#include "core/geometry/trigonometry.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace waywright {

glm::dmat3 axesOnGlobe(const glm::dvec3& direction, double heading)
{
    const glm::dvec3 up = glm::normalize(direction);
    const glm::dvec3 east = glm::length(glm::dvec2(up.x, up.z)) > 1e-100
                                ? glm::normalize(glm::dvec3(up.z, 0, -up.x))
                                : glm::dvec3(0, 0, -1);
    const glm::dvec3 ahead =
        east * cosineOf(glm::radians(heading)) + glm::cross(up, east) * sineOf(glm::radians(heading));
    return {ahead, up, glm::cross(ahead, up)};
}

} // namespace waywright
