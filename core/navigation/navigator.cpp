#include "core/navigation/navigator.h"

#include "core/geometry/heading.h"
#include "core/search/best_first_search.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

Priority SearchSettings::priority() const
{
    return {algorithm == Algorithm::Greedy ? 0.0 : 1.0, algorithm == Algorithm::AStar ? weight : 1.0};
}

double Obstacle::gapInPlan(const glm::dvec3& foot, double height) const
{
    const double gap = box.gapInPlan(foot, height);
    return isRound && std::isfinite(gap)
               ? std::max(0.0, glm::length(flattened(foot - box.centre)) - box.halfSize.x)
               : gap;
}

PathCosts Navigator::findCosts(const CostQuery& query) const
{
    PathCosts found;
    found.costs.reserve(query.goals.size());
    for (const glm::dvec3& goal : query.goals) {
        const PathResult path = findPath({query.from, goal});
        found.costs.push_back(path.found && path.cost <= query.limit ? path.cost : HUGE_VAL);
        found.expanded += path.expanded;
    }
    return found;
}

} // namespace waywright
