#include "widgets/map/tools/editing_drag.h"

#include "core/level/places.h"

namespace waywright {

std::optional<double> headingToMouse(const Level& level, const glm::dvec3& point, const ToolInput& input)
{
    constexpr double snap = 15;
    if (level.traits().placeStyle == PlaceStyle::Flat)
        return input.ray.origin.x < point.x ? 180 : 0;
    const glm::dvec3 up = upAt(level, point);
    const double distance = glm::dot(point - input.ray.origin, up) / glm::dot(input.ray.direction, up);
    if (!std::isfinite(distance) || distance < 0 || glm::distance(input.ray.at(distance), point) <= 1)
        return std::nullopt;
    return std::fmod(std::round(headingAt(level, point, input.ray.at(distance) - point) / snap) * snap + 360,
                     360);
}

} // namespace waywright
