#include "core/navigation/navigator.h"

#include "core/geometry/heading.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

double Obstacle::gapInPlan(const glm::dvec3& foot, double height) const
{
    const double gap = box.gapInPlan(foot, height);
    return isRound && std::isfinite(gap)
               ? std::max(0.0, glm::length(flattened(foot - box.centre)) - box.halfSize.x)
               : gap;
}

} // namespace waywright
