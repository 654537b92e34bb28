#include "core/worlds/planet/land_steps.h"

#include "core/geometry/trigonometry.h"

namespace waywright {

const LandMesh& landOf(const Navigator& navigator)
{
    return *dynamic_cast<const PlanetNavigator&>(navigator).mesh();
}

glm::dvec3 directionAfter(const glm::dvec3& point, const glm::dvec3& step)
{
    // Short of a half turn, so that the shorter arc is always the one that was meant.
    constexpr double widestAngle = 3;
    const double length = glm::length(step);
    if (!(length > 0 && std::isfinite(length)))
        return glm::normalize(point);
    const double angle = std::min(length / glm::length(point), widestAngle);
    return glm::normalize(point) * cosineOf(angle) + step / length * sineOf(angle);
}

} // namespace waywright
