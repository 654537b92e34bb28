#pragma once

#include "core/base/result.h"
#include "core/geometry/segment_grid.h"
#include "core/navigation/gait.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// An agent in a side view: an upright box, whose place is the middle of its bottom.
struct Mover {
    double width = 0.8;
    double height = 2;
    double speed = 3;
    Gait gait;

    bool operator==(const Mover&) const = default;
};

/// A line that a body stands on or climbs. Along it, a floor is measured by x and a ladder by y.
struct Support {
    enum class Kind : std::uint8_t { Ground, Platform, Ladder };

    Kind kind = Kind::Ground;
    std::vector<glm::dvec2> line;   ///< From left to right, or upward.
    std::array<bool, 2> isWalled{}; ///< At its first and last end. A body leaves by an end that is not.
    int firstSpan = 0;
    int endSpan = 0;

    [[nodiscard]] int axis() const { return kind == Kind::Ladder ? 1 : 0; }

    /// A hair inside its ends, so that a body never rests just on a wall.
    [[nodiscard]] double first() const;
    [[nodiscard]] double last() const;
    [[nodiscard]] glm::dvec2 pointAt(double along) const;
};

/// A stretch of a support that touches no hazard.
struct Span {
    int support = 0;
    double first = 0;
    double last = 0;
};

/// A place on a span.
struct SpanPoint {
    int span = 0;
    double along = 0;

    auto operator<=>(const SpanPoint&) const = default;
};

/// Places along supports are multiples of 2^-20, so that a body can stop exactly on one.
double snappedAlong(double along);

/// A side view as one mover meets it: every shape is grown by the body, which shrinks to its place.
class BodySpace {
public:
    static constexpr int none = -1;

    /// The body counts as this much smaller at its sides and top, so that it fits a gap of its own size.
    static constexpr double skin = 0.004;

    BodySpace(std::span<const SideShape> shapes, const Mover& mover);

    [[nodiscard]] const Mover& mover() const { return m_mover; }
    [[nodiscard]] std::span<const Support> supports() const { return m_supports; }
    [[nodiscard]] std::span<const Span> spans() const { return m_spans; }
    [[nodiscard]] const Support& supportOf(int span) const { return m_supports[m_spans[span].support]; }
    [[nodiscard]] glm::dvec2 pointOf(const SpanPoint& spanPoint) const
    {
        return supportOf(spanPoint.span).pointAt(spanPoint.along);
    }

    /// Units a second along a span.
    [[nodiscard]] double speedOn(int span) const
    {
        return supportOf(span).kind == Support::Kind::Ladder ? m_mover.gait.climbSpeed : m_mover.speed;
    }

    /// The edges that stop a body which comes from their right, and the floor that each is part of, or
    /// `none`.
    [[nodiscard]] const SegmentGrid& edges() const { return m_edges; }
    [[nodiscard]] int supportOfEdge(std::size_t edge) const { return m_supportsOfEdges[edge]; }

    [[nodiscard]] std::span<const Ring> solidRings() const { return m_solidRings; }
    [[nodiscard]] const SegmentGrid& solids() const { return m_solids; }
    [[nodiscard]] const SegmentGrid& hazards() const { return m_hazards; }

    /// Under this a body has fallen out of the level.
    [[nodiscard]] double bottom() const { return m_bottom; }

    /// The nearest ladder at that height which is within `reach` to either side, or `none`.
    [[nodiscard]] int ladderAt(const glm::dvec2& point, double reach) const;

    /// Nothing in a hazard.
    [[nodiscard]] std::optional<SpanPoint> spanPointOn(int support, double along) const;

    /// On the ladder at the point or the floor under it, moved aside if it is too near a wall for the body.
    [[nodiscard]] Result<SpanPoint> place(const glm::dvec2& point) const;

    [[nodiscard]] SpanPoint nearestOn(int span, const glm::dvec2& point) const;

private:
    friend class BodySpaceBuilder;

    [[nodiscard]] std::optional<SpanPoint> nearestWithin(const glm::dvec2& point, double reach) const;

    Mover m_mover;
    std::vector<Support> m_supports;
    std::vector<Span> m_spans;
    std::vector<std::pair<double, int>> m_laddersByX;
    std::vector<Ring> m_solidRings;
    SegmentGrid m_edges;
    std::vector<int> m_supportsOfEdges;
    SegmentGrid m_solids;
    SegmentGrid m_hazards;
    SegmentGrid m_drawnSolids; ///< Not grown.
    double m_bottom = 0;
};

/// Such as "12.5, 3".
std::string formatSidePoint(const glm::dvec2& point);

} // namespace waywright
