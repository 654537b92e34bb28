#pragma once

#include "core/worlds/side/navigation/side_plan.h"

namespace waywright {

/// Where a mover that flies can be: clear of solids and hazards, with a hair to spare.
class AirSpace {
public:
    AirSpace(std::span<const SideShape> shapes, const Mover& mover);

    /// The point itself, or moved if it is too near something for the body.
    [[nodiscard]] Result<glm::dvec2> place(const glm::dvec2& point) const;

    /// The shortest way between two placed points.
    [[nodiscard]] SidePath findFlight(const BodySpace& space, const glm::dvec2& from, const glm::dvec2& to,
                                      Trace* trace = nullptr, Progress* progress = nullptr) const;

    /// As `Navigator::nearestReachable`, from a placed point.
    [[nodiscard]] glm::dvec2 nearestReachable(const glm::dvec2& from, const glm::dvec2& goal) const;

    /// What the body's place must keep out of.
    [[nodiscard]] const SegmentGrid& borders() const { return m_borders; }

private:
    class Search;

    struct Corner {
        glm::dvec2 point{0}; ///< A hair outside.
        std::array<glm::dvec2, 2> walls{};

        [[nodiscard]] bool isTangentToward(const glm::dvec2& other) const;
    };

    double m_reach;
    SegmentGrid m_drawn;
    SegmentGrid m_borders;
    std::vector<Corner> m_corners;
};

} // namespace waywright
