#include "core/simulation/crowd/corner_slip.h"

#include <glm/geometric.hpp>

namespace waywright {

std::optional<glm::dvec3> slipRoundCorner(const WalkSurface& surface, const SurfacePoint& here,
                                          const glm::dvec3& direction, const glm::dvec3& up, double radius)
{
    // A wall that is met within 30 degrees of head on gives less than this.
    constexpr double leastHeadwayAlongWall = 0.25;
    constexpr int halfRadiiAside = 5;
    const double half = radius / 2;
    const auto stepFrom = [&](const SurfacePoint& from, double length) {
        return (surface.slide(from, direction * length).point - from.point) / length;
    };
    const auto isStopped = [&](const glm::dvec3& step) {
        return glm::dot(step, direction) < leastHeadwayAlongWall;
    };
    if (!isStopped(stepFrom(here, half)) || surface.landingAhead(here, direction))
        return std::nullopt;

    const glm::dvec3 right = glm::cross(direction, up);
    for (int halves = 1; halves <= halfRadiiAside; ++halves) {
        for (const glm::dvec3& side : {right, -right}) {
            const SurfacePoint aside = surface.slide(here, side * (half * halves));
            if (glm::dot(stepFrom(aside, 2 * radius), direction) < 0.95)
                continue;
            // In a nook, the wall beside it would only slide it back in.
            const glm::dvec3 next = stepFrom(surface.slide(here, side * half), half);
            if (isStopped(next) || glm::dot(next, side) > -leastHeadwayAlongWall)
                return side;
        }
    }
    return std::nullopt;
}

} // namespace waywright
