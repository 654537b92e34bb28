#pragma once

#include "core/geometry/obb.h"

#include <vector>

namespace waywright {

class Ground;
struct Zone;

/// The line along which a body's feet went on the latest tick.
class Sweep {
public:
    void restartAt(const glm::dvec3& point) { m_corners.assign(1, {point}); }

    void goTo(const glm::dvec3& point)
    {
        if (point != m_corners.back().point)
            m_corners.push_back({point});
    }

    /// Over the edge of a step, and not through it.
    void stepTo(const glm::dvec3& point)
    {
        const glm::dvec3 last = m_corners.back().point;
        goTo(point.y > last.y ? glm::dvec3(last.x, point.y, last.z) : glm::dvec3(point.x, last.y, point.z));
        goTo(point);
    }

    /// Without passing what lies between.
    void teleportTo(const glm::dvec3& point) { m_corners.push_back({point, true}); }

    [[nodiscard]] bool hasMoved() const { return m_corners.size() > 1; }

    /// In the space of `Ground::boundsOf`.
    [[nodiscard]] Aabb boundsOn(const Ground& ground) const;

    /// Whether it went from outside the zone to inside it, however briefly.
    [[nodiscard]] bool enters(const Zone& zone, const Ground& ground) const;

private:
    struct Corner {
        glm::dvec3 point{0};
        bool isTeleport = false;
    };

    std::vector<Corner> m_corners;
};

} // namespace waywright
