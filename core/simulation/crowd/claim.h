#pragma once

#include "core/simulation/crowd/bodies.h"

namespace waywright {

/// The space that a body needs for the next stretch of its path, leaps included.
class Claim {
public:
    /// About `length` of the path, and all of any leap that starts within that.
    Claim(const Bodies& bodies, EntityId id, const Walker& walker, const FollowedPath& path, double length);
    Claim(const Bodies& bodies, EntityId id, const Walker& walker, const Leap& leap);

    struct Gap {
        double widths = HUGE_VAL; ///< Under 1 where the two would overlap.
        double along = 0;         ///< How far along the claim that is.
    };

    /// To another body, were it at `point`.
    [[nodiscard]] Gap gapTo(const CrowdBody& other, const glm::dvec3& point) const;

    /// Those who are less than `widths` from it, in the order that it meets them.
    [[nodiscard]] std::vector<EntityId> bodiesWithin(double widths, double widthsIfMoving) const;

    /// The end of the path, if it reaches that far.
    [[nodiscard]] const std::optional<glm::dvec3>& end() const { return m_end; }

private:
    struct Stretch {
        glm::dvec3 from;
        glm::dvec3 step;
        double along;
    };

    void add(const glm::dvec3& from, const glm::dvec3& to);
    void add(const Leap& leap);

    const Bodies* m_bodies;
    EntityId m_id;
    glm::dvec3 m_up;
    std::vector<Stretch> m_stretches;
    double m_length = 0;
    std::optional<glm::dvec3> m_end;
};

} // namespace waywright
