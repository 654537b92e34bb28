#pragma once

#include "core/worlds/side/navigation/side_physics.h"

namespace waywright {

/// A way from one span to another, as the buttons that make it. It was found by pressing them, so from its
/// very take-off it always ends at its landing.
struct SideMove {
    enum class Kind : std::uint8_t { Walk, Drop, DropThrough, Climb, Jump };
    static constexpr std::array<std::string_view, 5> kindNames{"walk", "drop", "drop_through", "climb",
                                                               "jump"};

    struct Press {
        Buttons buttons;
        int untilStep = 0;
    };

    Kind kind = Kind::Walk;
    SpanPoint from;
    SpanPoint to;
    std::vector<Press> presses;

    [[nodiscard]] int steps() const { return presses.back().untilStep; }
    [[nodiscard]] double seconds() const { return steps() * sideStep; }
    [[nodiscard]] const Buttons& buttonsAt(int step) const;

    /// Where the body is before it and after each step.
    [[nodiscard]] std::vector<glm::dvec2> arcIn(const BodySpace& space) const;
};

/// The moves from a span that are worth having: each saves time on all the others, walking included.
/// They are in order of their take-offs.
/// `reach`, if given, is set to a box round all that was tried.
std::vector<SideMove> findMovesFrom(const BodySpace& space, int span, FlatSegment* reach = nullptr);

/// Between two places on one span.
double secondsAlong(const BodySpace& space, const SpanPoint& from, const SpanPoint& to);

} // namespace waywright
