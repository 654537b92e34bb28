#pragma once

#include "core/navigation/navigator.h"

namespace waywright {

/// The answer to "why not this way?"
struct Detour {
    std::vector<glm::dvec3> points;    ///< As far as it gets.
    std::optional<double> cost;        ///< Nothing if it is blocked.
    std::optional<glm::dvec3> blocker; ///< The foot of what blocks it, if that is one place.
    std::string verdict;               ///< Such as "That way costs 45.2, which is 6.1 more".
};

/// The cheapest way through `via`, against `direct`, the result of the query itself.
Detour tryDetour(const Navigator& navigator, const PathQuery& query, const glm::dvec3& via,
                 const PathResult& direct);

/// The cost of a cheaper path than `result`, if one is found: by A* on the grid, or by a navmesh's other
/// search.
std::optional<double> cheaperCostThan(const PathResult& result, const Navigator& navigator,
                                      const PathQuery& query);

/// Such as "A*, octile, weight 2".
std::string describe(const SearchSettings& settings);

/// Such as "weight 2 gave up the shortest path: it costs 4.2 (6%) more than the cheapest, 68.1".
std::string describeLoss(const SearchSettings& settings, double cost, double cheapest);

} // namespace waywright
