#pragma once

#include "core/worlds/side/navigation/body_space.h"

namespace waywright {

/// The physics has its own rate, whatever a run's ticks are.
constexpr int sideStepsASecond = 60;
constexpr double sideStep = 1.0 / sideStepsASecond;

/// A body walks up a step of this height, and with up held, onto a platform that is this far over its feet.
constexpr double highestLip = 0.125;

/// What a player or a pilot holds during one step.
struct Buttons {
    double run = 0;   ///< From -1, full speed to the left, to 1.
    double climb = 0; ///< From -1 to 1. It takes hold of a ladder; down also drops through a platform.
    bool jump = false;

    bool operator==(const Buttons&) const = default;
};

struct SideBody {
    glm::dvec2 at{0};
    int support = BodySpace::none; ///< `none` in the air, where the rest matter.
    double rise = 0;               ///< Units a second.
    double launch = 0;             ///< The `run` with which it left its support.
    double peak = 0;               ///< The highest y since then.

    static SideBody on(const BodySpace& space, const SpanPoint& spanPoint)
    {
        return {space.pointOf(spanPoint), space.spans()[spanPoint.span].support};
    }
    static SideBody inAir(const glm::dvec2& point) { return {.at = point, .peak = point.y}; }

    [[nodiscard]] bool isInAir() const { return support == BodySpace::none; }

    /// Nothing in the air or in a hazard.
    [[nodiscard]] std::optional<SpanPoint> spanPointIn(const BodySpace& space) const
    {
        return isInAir() ? std::nullopt : space.spanPointOn(support, at[space.supports()[support].axis()]);
    }

    bool operator==(const SideBody&) const = default;
};

enum class Mishap : std::uint8_t {
    None,
    Hazard,      ///< It has come into one.
    HardLanding, ///< It has ended a fall that was not safe.
    FellOut      ///< It is under the whole level.
};

/// Moves a body for one `sideStep`, sweeping it all the way. The planner and the simulation both use this.
Mishap stepBody(const BodySpace& space, SideBody& body, const Buttons& buttons);

/// Its upward speed as it jumps.
double jumpSpeedOf(const Gait& gait);

/// For a player, who cannot aim at the middle of a ladder: holding up or down beside one steers to it.
Buttons steeredToLadder(const BodySpace& space, const SideBody& body, Buttons buttons);

} // namespace waywright
