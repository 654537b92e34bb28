#pragma once

#include "core/simulation/query_report.h"
#include "core/simulation/world.h"

namespace waywright {

/// A query asked from outside a run, with two bodies where the designer has put them.
struct QueryTrial {
    EntityId asker = nobody;
    std::optional<glm::dvec3> askerAt;
    std::optional<Value>
        target; ///< An entity or a point. Without these two it is asked as `best` would ask it.
    std::optional<double> range;
    std::optional<glm::dvec3> targetAt; ///< With nobody for a target, this is the target.
};

/// `query` need not be one that the world was loaded with. The error is its first mistake.
Result<QueryReport> tryQuery(const World& world, const std::shared_ptr<const Query>& query,
                             const QueryTrial& trial);

} // namespace waywright
