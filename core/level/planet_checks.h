#pragma once

#include "core/base/problem.h"
#include "core/level/level.h"
#include "core/navigation/planet/footprints.h"

namespace waywright {

/// What makes a structure impossible on any planet, such as a size that is out of range.
std::optional<std::string> faultInShapeOf(const Structure& structure);

/// Checks a planet against its terrain alone, which is quick enough to do after every edit.
class PlanetChecker {
public:
    explicit PlanetChecker(const Level& level);

    /// Why nobody can stand at a place, as in places.h.
    [[nodiscard]] std::optional<std::string> faultInPlace(const glm::dvec3& place) const;

    /// All but the places of spawns and waypoints.
    void check(Problems& problems) const;

private:
    void checkStructures(Problems& problems) const;
    void checkZones(Problems& problems) const;

    void checkRoad(const Structure& road, Problems& problems) const;
    [[nodiscard]] std::vector<double> elevationsAlong(std::span<const glm::dvec2> points) const;

    const Level& m_level;
    Footprints m_footprints;
};

} // namespace waywright
