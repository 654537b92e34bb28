#pragma once

#include <glm/vec2.hpp>

#include <span>

namespace waywright {

// Avoidance works on a flat chart round one body, with y to the left of x. A step is a velocity times a tick.

/// The steps for which `dot(normal, step) <= limit`.
struct HalfPlane {
    glm::dvec2 normal{1, 0};
    double limit = 0;
};

/// Two discs that may meet.
struct Encounter {
    glm::dvec2 offset{0}; ///< Of the other.
    double width = 0;     ///< How far apart they should keep.
    glm::dvec2 ownStep{0};
    glm::dvec2 otherStep{0};
    double horizon = 1;   ///< In ticks.
    double share = 1;     ///< Of the avoiding that falls to this one.
    double rightBias = 0; ///< It passes on the right unless it is heading this many widths to the left.

    /// Whether they would meet within the horizon, if this one kept to `step`.
    [[nodiscard]] bool endsInContact(const glm::dvec2& step) const;

    /// The steps that avoid it, as in ORCA (van den Berg and others, 2011), except that a body turns aside
    /// where ORCA would only have it slow down.
    [[nodiscard]] HalfPlane safeSteps() const;
};

/// The nearest step to `wanted` that is no longer than it. A plane is passed over if it cannot be kept along
/// with those before it, and is then changed to allow every step.
glm::dvec2 nearestStepWithin(std::span<HalfPlane> planes, const glm::dvec2& wanted, double longest);

} // namespace waywright
