#pragma once

#include "core/base/problem.h"
#include "core/level/level.h"
#include "core/navigation/agent.h"
#include "core/worlds/kind/level_kind.h"
#include "core/worlds/side/side_ground.h"

namespace waywright {

/// Checks a side view against its shapes alone, which is quick enough to do after every edit.
class SideChecker final : public GroundChecker {
public:
    explicit SideChecker(const Level& level);

    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec3& at,
                                                          const Agent& agent) const override;
    void check(Problems& problems) const override;

private:
    [[nodiscard]] std::optional<std::string> faultInRoom(const glm::dvec2& place, const Agent& agent) const;
    const Level& m_level;
    std::vector<FlatSegment> m_bounds; ///< By shape.
};

} // namespace waywright
