#pragma once

#include "core/base/problem.h"
#include "core/level/level.h"
#include "core/navigation/agent.h"

namespace waywright {

/// Checks a side view against its shapes alone, which is quick enough to do after every edit.
class SideChecker {
public:
    explicit SideChecker(const Level& level);

    /// Why an agent cannot be at a place, or on the ground under it.
    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec2& place, const Agent& agent) const;

    /// All but the places of spawns and waypoints.
    void check(Problems& problems) const;

private:
    [[nodiscard]] std::optional<std::string> faultInRoom(const glm::dvec2& place, const Agent& agent) const;
    const Level& m_level;
    std::vector<FlatSegment> m_bounds; ///< By shape.
};

} // namespace waywright
