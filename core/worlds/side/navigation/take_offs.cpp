#include "core/worlds/side/navigation/take_offs.h"

#include <algorithm>

namespace waywright {

namespace {

class TakeOffList {
public:
    TakeOffList(const BodySpace& space, int span)
        : m_space(space), m_span(space.spans()[span]), m_support(space.supportOf(span)),
          m_gait(space.mover().gait), m_stride(space.mover().speed * sideStep),
          m_isLadder(m_support.kind == Support::Kind::Ladder)
    {
        m_bounds = SideShape{.rings = {m_support.line}}.bounds();
    }

    std::vector<TakeOff> list() &&
    {
        // With little say in the air, it takes more places and speeds of take-off to get everywhere.
        const int speeds = m_gait.airControl >= 0.75 ? 1 : m_gait.airControl >= 0.25 ? 2 : 4;
        const std::vector<double> places = placesNearTargets(0.5 / speeds);
        for (int speed = -speeds; speed <= speeds; ++speed) {
            const double run = static_cast<double>(speed) / speeds;
            for (const double place : places)
                addWaysOff(place, run);
            add(speed < 0 ? m_span.first : m_span.last, {.run = run});
        }
        if (m_isLadder) {
            add(m_span.first, {.climb = -1});
            add(m_span.last, {.climb = 1});
        } else {
            addNarrowWays();
            addWaysOntoOthers();
        }
        return std::move(m_takeOffs);
    }

private:
    /// Of a creep into a gap that just fits the body.
    static constexpr double shortestStride = BodySpace::skin / 2;

    void add(double along, const Buttons& buttons)
    {
        if (!buttons.jump || m_gait.jumpHeight > 0)
            m_takeOffs.push_back({std::clamp(snappedAlong(along), m_span.first, m_span.last), buttons});
    }

    void addWaysOff(double along, double run)
    {
        add(along, {.run = run, .jump = true});
        if (m_support.kind == Support::Kind::Platform)
            add(along, {.run = run, .climb = -1});
        if (m_isLadder)
            add(along, {.run = run});
    }

    /// The ends, and multiples of `spacing` from which another support or a steep slope is in range.
    [[nodiscard]] std::vector<double> placesNearTargets(double spacing) const
    {
        const double range = m_space.mover().speed * secondsInAir(m_gait) + 1;
        const int axis = m_support.axis();
        std::vector<std::pair<double, double>> stretches;
        const auto aimAt = [&](const glm::dvec2& one, const glm::dvec2& other) {
            const glm::dvec2 low = glm::min(one, other) - glm::dvec2(range, m_gait.jumpHeight + 1);
            const glm::dvec2 high = glm::max(one, other) + glm::dvec2(range, m_gait.safeFall + 1);
            if (glm::all(glm::lessThan(low, m_bounds.to)) && glm::all(glm::greaterThan(high, m_bounds.from)))
                stretches.emplace_back(std::max(low[axis], m_span.first), std::min(high[axis], m_span.last));
        };
        const std::span<const FlatSegment> edges = m_space.edges().segments();
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            if (edges[edge].to.x < edges[edge].from.x && (m_space.supportOfEdge(edge) != m_span.support ||
                                                          m_support.endSpan - m_support.firstSpan > 1))
                aimAt(edges[edge].from, edges[edge].to);
        }
        for (const Support& other : m_space.supports()) {
            if (other.kind == Support::Kind::Ladder &&
                (&other != &m_support || other.endSpan - other.firstSpan > 1))
                aimAt(other.line.front(), other.line.back());
        }
        std::ranges::sort(stretches);
        std::vector places{m_span.first};
        for (const auto& [first, last] : stretches) {
            for (auto i = static_cast<int>(std::floor(std::max(first, places.back()) / spacing)) + 1;
                 i * spacing < last; ++i)
                places.push_back(i * spacing);
        }
        places.push_back(m_span.last);
        return places;
    }

    /// Into holes in the floor and the ceiling, over or past which the others would go.
    void addNarrowWays()
    {
        const double creep = std::min(shortestStride / m_stride, 1.0);
        add(m_span.first, {.run = -creep});
        add(m_span.last, {.run = creep});
        for (const auto& [from, to] : m_space.edges().segments()) {
            const glm::dvec2& foot = from.y < to.y ? from : to;
            if (from.x != to.x || foot.x < m_span.first || foot.x > m_span.last)
                continue;
            if (const double height = foot.y - m_support.pointAt(foot.x).y;
                height > 0 && height < m_gait.jumpHeight)
                add(foot.x + std::copysign(shortestStride, to.y - from.y), {.jump = true});
        }
    }

    /// Ladders that pass the floor, and one-way ramps that rise from it.
    void addWaysOntoOthers()
    {
        const auto pointNear = [this](const glm::dvec2& point) {
            return m_support.pointAt(std::clamp(point.x, m_span.first, m_span.last));
        };
        for (const Support& other : m_space.supports()) {
            for (const double sign : {-1.0, 1.0}) {
                const glm::dvec2& end = sign > 0 ? other.line.front() : other.line.back();
                if (other.kind == Support::Kind::Ladder &&
                    m_space.ladderAt(pointNear(end), m_stride) != BodySpace::none)
                    add(end.x, {.climb = sign});
                if (other.kind == Support::Kind::Platform && glm::distance(pointNear(end), end) <= highestLip)
                    add(end.x, {.run = sign * std::min(5 * shortestStride / m_stride, 1.0), .climb = 1});
            }
        }
    }

    const BodySpace& m_space;
    const Span& m_span;
    const Support& m_support;
    const Gait& m_gait;
    double m_stride;
    bool m_isLadder;
    FlatSegment m_bounds;
    std::vector<TakeOff> m_takeOffs;
};

} // namespace

std::vector<TakeOff> takeOffsFrom(const BodySpace& space, int span)
{
    return TakeOffList(space, span).list();
}

double secondsInAir(const Gait& gait)
{
    return jumpSpeedOf(gait) / gait.gravity + std::sqrt(2 * gait.safeFall / gait.gravity);
}

} // namespace waywright
