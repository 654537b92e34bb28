#pragma once

#include "core/navigation/nav_link.h"

namespace waywright {

/// A move along a link, or over a ledge. Nobody stops in the middle of one.
struct Leap {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    NavLink::Kind kind = NavLink::Kind::Jump;

    [[nodiscard]] double length() const { return lengthAlong(kind, from, to); }

    /// `share` is from 0 to 1.
    [[nodiscard]] glm::dvec3 pointAt(double share) const;

    /// Points about `spacing` apart from `share` on, and its end. A teleport has only its end.
    [[nodiscard]] std::vector<glm::dvec3> pointsFrom(double share, double spacing) const;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(from, to, kind);
    }
};

} // namespace waywright
