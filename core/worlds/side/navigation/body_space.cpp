#include "core/worlds/side/navigation/body_space.h"

#include "core/base/text.h"
#include "core/geometry/lattice.h"
#include "core/geometry/trigonometry.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr double endInset = 1e-4;

} // namespace

double snappedAlong(double along)
{
    return std::floor(along * 0x1p20 + 0.5) * 0x1p-20;
}

std::string formatSidePoint(const glm::dvec2& point)
{
    return formatRounded(point.x, 3) + ", " + formatRounded(point.y, 3);
}

double Support::first() const
{
    return snappedAlong(line.front()[axis()] + endInset);
}

double Support::last() const
{
    return snappedAlong(line.back()[axis()] - endInset);
}

glm::dvec2 Support::pointAt(double along) const
{
    if (kind == Kind::Ladder)
        return {line.front().x, along};
    const auto after = std::partition_point(line.begin() + 1, line.end() - 1,
                                            [along](const glm::dvec2& point) { return point.x < along; });
    const glm::dvec2& before = *(after - 1);
    return {along, before.y + (after->y - before.y) * (along - before.x) / (after->x - before.x)};
}

int BodySpace::ladderAt(const glm::dvec2& point, double reach) const
{
    int nearest = none;
    for (auto ladder = std::ranges::lower_bound(m_laddersByX, std::pair(point.x - reach, 0));
         ladder != m_laddersByX.end() && ladder->first <= point.x + reach; ++ladder) {
        const std::vector<glm::dvec2>& line = m_supports[ladder->second].line;
        if (point.y >= line.front().y - endInset && point.y <= line.back().y + endInset) {
            nearest = ladder->second;
            reach = std::abs(ladder->first - point.x);
        }
    }
    return nearest;
}

std::optional<SpanPoint> BodySpace::spanPointOn(int support, double along) const
{
    for (int span = m_supports[support].firstSpan; span < m_supports[support].endSpan; ++span) {
        if (along >= m_spans[span].first && along <= m_spans[span].last)
            return SpanPoint{span, along};
    }
    return std::nullopt;
}

SpanPoint BodySpace::nearestOn(int span, const glm::dvec2& point) const
{
    const Support& support = supportOf(span);
    SpanPoint nearest{span, m_spans[span].first};
    for (std::size_t i = 1; i < support.line.size(); ++i) {
        const double along = nearestOnSegment(support.line[i - 1], support.line[i], point)[support.axis()];
        const SpanPoint spanPoint{span,
                                  std::clamp(snappedAlong(along), m_spans[span].first, m_spans[span].last)};
        if (glm::distance(pointOf(spanPoint), point) < glm::distance(pointOf(nearest), point))
            nearest = spanPoint;
    }
    return nearest;
}

std::optional<SpanPoint> BodySpace::nearestWithin(const glm::dvec2& point, double reach) const
{
    std::optional<SpanPoint> nearest;
    for (int span = 0; span < std::ssize(m_spans); ++span) {
        if (supportOf(span).kind == Support::Kind::Ladder || point.x < m_spans[span].first - reach ||
            point.x > m_spans[span].last + reach)
            continue;
        // Straight up or down if it can be, so that a point on a slope keeps its x.
        const SpanPoint spanPoint{span,
                                  std::clamp(snappedAlong(point.x), m_spans[span].first, m_spans[span].last)};
        const glm::dvec2 lift(0, skin);
        if (const double distance = glm::distance(pointOf(spanPoint), point);
            distance < reach && !m_drawnSolids.meets({point + lift, pointOf(spanPoint) + lift})) {
            nearest = spanPoint;
            reach = distance;
        }
    }
    return nearest;
}

Result<SpanPoint> BodySpace::place(const glm::dvec2& point) const
{
    const auto refuse = [&](std::string_view why) {
        return failure({}, formatSidePoint(point) + " " + std::string(why));
    };
    const double steepest = glm::radians(m_mover.gait.steepestSlope);
    const double reach = m_mover.width / 2 * (1 + sineOf(steepest) / cosineOf(steepest)) + 0.05;
    const glm::dvec2 start = point + glm::dvec2(0, skin / 2);
    if (m_drawnSolids.encloses(start))
        return refuse("is inside a solid");

    const FlatSegment down{start, {start.x, std::min(start.y, m_bottom) - 1}};
    if (m_solids.encloses(start)) {
        const auto ground = m_drawnSolids.firstHit(down);
        auto nearest = nearestWithin(point, reach);
        if (!nearest && ground)
            nearest = nearestWithin(glm::mix(down.from, down.to, ground->distance), reach);
        if (!nearest)
            return refuse("has no room for the body, or is too steep");
        return *nearest;
    }

    const auto hit = m_edges.firstHit(down);
    const glm::dvec2 landing = hit ? glm::mix(down.from, down.to, hit->distance) : down.to;
    if (const int ladder = ladderAt(point, 0.5); ladder != none && landing.y < point.y - skin) {
        if (const auto spanPoint =
                spanPointOn(ladder, std::clamp(snappedAlong(point.y), m_supports[ladder].first(),
                                               m_supports[ladder].last())))
            return *spanPoint;
    }
    const int floor = hit ? m_supportsOfEdges[hit->segment] : none;
    if (floor == none) {
        if (const auto nearest = nearestWithin(landing, reach))
            return *nearest;
        return refuse(m_hazards.meets({start, landing}) ? "is over a hazard"
                      : hit                             ? "is over a slope that is too steep"
                                                        : "has no ground under it");
    }
    const auto spanPoint = spanPointOn(
        floor, std::clamp(snappedAlong(point.x), m_supports[floor].first(), m_supports[floor].last()));
    if (!spanPoint)
        return refuse("is over a hazard");
    return *spanPoint;
}

} // namespace waywright
