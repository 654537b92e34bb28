#include "core/simulation/leap.h"

namespace waywright {

glm::dvec3 Leap::pointAt(double share) const
{
    if (share >= 1 || kind == NavLink::Kind::Teleport)
        return to;
    const double rise = to.y - from.y;
    const double reach = glm::length(flattened(to - from));
    glm::dvec3 point = glm::mix(from, to, share);
    if (kind == NavLink::Kind::Jump)
        return point + glm::dvec3(0, share * (1 - share) * (reach + 2 * std::abs(rise)), 0);
    if (kind == NavLink::Kind::Ledge) {
        // The edge is halfway. It climbs before that and falls after it.
        point.y = from.y + rise * std::clamp(rise > 0 ? 2 * share : 2 * share - 1, 0.0, 1.0);
        return point;
    }
    // A ladder stands on the lower ground: up it and then across, or across and then down.
    const double done = (rise > 0 ? share : 1 - share) * (std::abs(rise) + reach);
    const glm::dvec3& foot = rise > 0 ? from : to;
    const glm::dvec3& head = rise > 0 ? to : from;
    const glm::dvec3 top(foot.x, head.y, foot.z);
    return done <= std::abs(rise) ? foot + glm::dvec3(0, done, 0)
                                  : glm::mix(top, head, (done - std::abs(rise)) / reach);
}

std::vector<glm::dvec3> Leap::pointsFrom(double share, double spacing) const
{
    constexpr double mostPoints = 256;
    if (kind == NavLink::Kind::Teleport)
        return {to};
    const double extent = 2 * (glm::length(flattened(to - from)) + std::abs(to.y - from.y));
    const auto count = static_cast<int>(std::fmin(std::ceil(extent * (1 - share) / spacing), mostPoints));
    std::vector<glm::dvec3> points;
    points.reserve(count + 1);
    for (int index = 0; index < count; ++index)
        points.push_back(pointAt(share + (1 - share) * index / count));
    points.push_back(to);
    return points;
}

} // namespace waywright
