#pragma once

#include "core/navigation/navigator.h"

namespace waywright {

/// For a kind of level with no cells, props or costly areas: it offers no moves, and obstacles and areas
/// change nothing.
class CellLessNavigator : public Navigator, public std::enable_shared_from_this<CellLessNavigator> {
public:
    [[nodiscard]] bool hasChoiceOfSearch() const final { return false; }

    [[nodiscard]] std::vector<glm::dvec3> movesFrom(const glm::dvec3& /*point*/) const final { return {}; }

    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> /*obstacles*/) const final
    {
        return shared_from_this();
    }

    [[nodiscard]] std::shared_ptr<const Navigator> withCosts(std::span<const CostArea> /*areas*/) const final
    {
        return shared_from_this();
    }
};

} // namespace waywright
