#pragma once

#include "core/base/problem.h"
#include "core/level/level.h"
#include "core/worlds/kind/level_kind.h"
#include "core/worlds/planet/navigation/footprints.h"

namespace waywright {

/// Checks a planet against its terrain alone, which is quick enough to do after every edit.
class PlanetChecker final : public GroundChecker {
public:
    explicit PlanetChecker(const Level& level);

    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec3& place,
                                                          const Agent& agent) const override;
    void check(Problems& problems) const override;

private:
    void checkStructures(Problems& problems) const;
    void checkZones(Problems& problems) const;

    void checkRoad(const Structure& road, Problems& problems) const;
    [[nodiscard]] std::vector<double> elevationsAlong(std::span<const glm::dvec2> points) const;

    const Level& m_level;
    Footprints m_footprints;
};

} // namespace waywright
