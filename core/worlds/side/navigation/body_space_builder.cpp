#include "core/geometry/lattice.h"
#include "core/geometry/trigonometry.h"
#include "core/worlds/side/navigation/body_space.h"
#include "core/worlds/side/navigation/grown_rings.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr double shortestSupport = 1e-3;

/// A part of a line, and the edges that cut it short at its two ends, if any do.
struct FreeStretch {
    std::vector<glm::dvec2> line;
    std::array<std::optional<FlatSegment>, 2> cuts;
};

/// The parts of a line that lie outside rings. One that runs along the top of a ring does.
std::vector<FreeStretch> stretchesOutside(std::span<const glm::dvec2> line, const SegmentGrid& rings)
{
    const glm::dvec2 lift(0, 2e-5);
    std::vector<FreeStretch> stretches;
    bool wasFree = false;
    std::optional<FlatSegment> lastCrossed;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const FlatSegment raised{line[i - 1] + lift, line[i] + lift};
        std::vector<std::pair<double, int>> cuts{{0, BodySpace::none}, {1, BodySpace::none}};
        rings.allAlong(raised, [&](std::uint32_t edge) {
            if (const double share =
                    distanceToSegment(raised.from, raised.to - raised.from, rings.segments()[edge])
                        .value_or(2);
                share <= 1)
                cuts.emplace_back(share, edge);
            return true;
        });
        std::ranges::sort(cuts);
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            const auto [start, edge] = cuts[cut - 1];
            if (edge != BodySpace::none)
                lastCrossed = rings.segments()[edge];
            if (cuts[cut].first - start < 1e-12)
                continue;
            const bool isFree =
                !rings.encloses(glm::mix(raised.from, raised.to, (start + cuts[cut].first) / 2));
            if (isFree && !wasFree)
                stretches.push_back({{line[i - 1] + (line[i] - line[i - 1]) * start}, {lastCrossed}});
            if (isFree)
                stretches.back().line.push_back(line[i - 1] + (line[i] - line[i - 1]) * cuts[cut].first);
            else if (wasFree)
                stretches.back().cuts[1] = lastCrossed;
            wasFree = isFree;
        }
        if (cuts.back().second != BodySpace::none)
            lastCrossed = rings.segments()[cuts.back().second];
    }
    return stretches;
}

/// The bounds of the ladders. Those of one width that stand on each other make one.
std::vector<FlatSegment> stackedLadders(std::span<const SideShape> shapes)
{
    std::vector<FlatSegment> boxes;
    for (const SideShape& shape : shapes) {
        if (const FlatSegment box = shape.bounds();
            shape.kind == SideShape::Kind::Ladder && box.from.y < box.to.y)
            boxes.push_back(box);
    }
    std::ranges::sort(boxes, {},
                      [](const FlatSegment& box) { return std::tuple(box.from.x, box.to.x, box.from.y); });
    std::vector<FlatSegment> stacks;
    for (const FlatSegment& box : boxes) {
        if (stacks.empty() || stacks.back().from.x != box.from.x || stacks.back().to.x != box.to.x ||
            stacks.back().to.y < box.from.y - shortestSupport)
            stacks.push_back(box);
        stacks.back().to.y = std::max(stacks.back().to.y, box.to.y);
    }
    return stacks;
}

} // namespace

class BodySpaceBuilder {
public:
    explicit BodySpaceBuilder(BodySpace& space)
        : m_space(space), m_leastCosine(cosineOf(glm::radians(space.m_mover.gait.steepestSlope)) - 1e-6),
          m_high(glm::max(glm::dvec2(space.m_mover.width / 2, space.m_mover.height) - BodySpace::skin,
                          BodySpace::skin)),
          m_low(-m_high.x, 0)
    {
    }

    void build(std::span<const SideShape> shapes)
    {
        const std::vector<Ring> solids = unitedRings(shapes, {SideShape::Kind::Solid});
        m_space.m_drawnSolids = SegmentGrid(segmentsOf(solids));
        m_space.m_solidRings = grownRings(solids, m_low, m_high);
        m_space.m_solids = SegmentGrid(segmentsOf(m_space.m_solidRings));
        m_space.m_hazards = SegmentGrid(segmentsOf(
            grownRings(unitedRings(shapes, {SideShape::Kind::Hazard}), {m_low.x, BodySpace::skin}, m_high)));
        for (const Ring& ring : m_space.m_solidRings)
            addSolid(ring);
        double lowest = HUGE_VAL;
        for (const SideShape& shape : shapes) {
            if (shape.kind != SideShape::Kind::Backdrop)
                lowest = std::min(lowest, shape.bounds().from.y);
            if (shape.kind == SideShape::Kind::Platform && !m_space.m_mover.gait.flies)
                addPlatform(shape);
        }
        m_space.m_bottom = (std::isfinite(lowest) ? lowest : 0) - m_space.m_mover.height - 2;
        if (!m_space.m_mover.gait.flies)
            addLadders(shapes);
        m_space.m_edges = SegmentGrid(std::move(m_edges));
    }

private:
    /// With the inside on its left, a top runs leftward.
    [[nodiscard]] bool isFloor(const FlatSegment& edge) const
    {
        return edge.from.x - edge.to.x >= m_leastCosine * glm::distance(edge.from, edge.to);
    }

    void addEdge(const FlatSegment& edge, int support)
    {
        m_edges.push_back(edge);
        m_space.m_supportsOfEdges.push_back(support);
    }

    /// False if it is too short to stand on.
    bool addSupport(Support support)
    {
        if (support.line.back()[support.axis()] - support.line.front()[support.axis()] < shortestSupport)
            return false;
        const int number = static_cast<int>(m_space.m_supports.size());
        support.firstSpan = static_cast<int>(m_space.m_spans.size());
        for (const FreeStretch& safe : stretchesOutside(support.line, m_space.m_hazards)) {
            const Span span{number,
                            safe.cuts[0] ? snappedAlong(safe.line.front()[support.axis()] + BodySpace::skin)
                                         : support.first(),
                            safe.cuts[1] ? snappedAlong(safe.line.back()[support.axis()] - BodySpace::skin)
                                         : support.last()};
            if (span.first <= span.last)
                m_space.m_spans.push_back(span);
        }
        support.endSpan = static_cast<int>(m_space.m_spans.size());
        if (support.kind == Support::Kind::Ladder)
            m_space.m_laddersByX.emplace_back(support.line.front().x, number);
        for (std::size_t i = 1; i < support.line.size() && support.kind != Support::Kind::Ladder; ++i)
            addEdge({support.line[i], support.line[i - 1]}, number);
        m_space.m_supports.push_back(std::move(support));
        return true;
    }

    /// Visits each run of floor edges as a support, and each other edge with the one after it.
    template <typename VisitFloor, typename VisitOther>
    void walkRound(const Ring& ring, VisitFloor visitFloor, VisitOther visitOther) const
    {
        std::vector<FlatSegment> edges = segmentsOf({&ring, 1});
        std::ranges::rotate(edges, std::ranges::find_if_not(
                                       edges, [this](const FlatSegment& edge) { return isFloor(edge); }));
        edges.push_back(edges.front());
        const auto isHollow = [&](std::size_t i) {
            return crossOf(edges[i - 1].to - edges[i - 1].from, edges[i].to - edges[i].from) < 0;
        };
        for (std::size_t i = 0; i + 1 < edges.size();) {
            if (!isFloor(edges[i])) {
                visitOther(edges[i], edges[i + 1]);
                ++i;
                continue;
            }
            Support floor{.line = {edges[i].from}, .isWalled = {false, isHollow(i)}};
            for (; isFloor(edges[i]); ++i)
                floor.line.push_back(edges[i].to);
            floor.isWalled[0] = isHollow(i);
            std::ranges::reverse(floor.line);
            visitFloor(std::move(floor));
        }
    }

    void addSolid(const Ring& ring)
    {
        walkRound(
            ring,
            [this](const Support& floor) {
                const bool isAdded = addSupport(floor);
                for (std::size_t i = 1; i < floor.line.size() && !isAdded; ++i)
                    addEdge({floor.line[i], floor.line[i - 1]}, BodySpace::none);
            },
            [this](const FlatSegment& edge, const FlatSegment& next) {
                addEdge(edge, BodySpace::none);
                if (!isFloor(next))
                    addFloorOfWedge(edge, next);
            });
    }

    /// A body that slides into the bottom of a V stands there, and can jump out.
    void addFloorOfWedge(const FlatSegment& right, const FlatSegment& left)
    {
        const glm::dvec2 upRight = right.from - right.to;
        const glm::dvec2 upLeft = left.to - left.from;
        if (upRight.y <= 0 || upLeft.y <= 0 || crossOf(upRight, upLeft) <= 0)
            return;
        const double height = 2 * shortestSupport / (upRight.x / upRight.y - upLeft.x / upLeft.y);
        if (height < std::min(upRight.y, upLeft.y))
            addSupport(
                {.line = {right.to + upLeft / upLeft.y * height, right.to + upRight / upRight.y * height},
                 .isWalled = {true, true}});
    }

    void addPlatformLine(std::span<const glm::dvec2> line)
    {
        const auto isWall = [this](const std::optional<FlatSegment>& cut) { return cut && !isFloor(*cut); };
        for (FreeStretch& stretch : stretchesOutside(line, m_space.m_solids))
            addSupport({Support::Kind::Platform,
                        std::move(stretch.line),
                        {isWall(stretch.cuts[0]), isWall(stretch.cuts[1])}});
    }

    void addPlatform(const SideShape& platform)
    {
        for (const Ring& ring :
             grownRings(unitedRings({&platform, 1}, {platform.kind}), m_low, {m_high.x, BodySpace::skin}))
            walkRound(
                ring, [this](const Support& top) { addPlatformLine(top.line); },
                [](const FlatSegment&, const FlatSegment&) {});
    }

    void addLadders(std::span<const SideShape> shapes)
    {
        constexpr double mostRails = 64;
        for (const auto& [low, high] : stackedLadders(shapes)) {
            const double width = high.x - low.x;
            const int rails = static_cast<int>(width <= 2 ? 1 : std::min(std::round(width), mostRails));
            for (int rail = 0; rail < rails && m_space.m_mover.gait.climbSpeed > 0; ++rail)
                addRail({low.x + width * rail / rails, low.y}, {low.x + width * (rail + 1) / rails, high.y});
            addPlatformLine(
                std::array<glm::dvec2, 2>{{{low.x - m_high.x, high.y}, {high.x + m_high.x, high.y}}});
        }
        std::ranges::sort(m_space.m_laddersByX);
    }

    /// Up the middle of a box, or up one side if a wall leaves the body more room there.
    void addRail(const glm::dvec2& low, const glm::dvec2& high)
    {
        const double half = m_space.m_mover.width / 2;
        std::vector<FreeStretch> best;
        double longest = 0;
        for (const double wanted : {(low.x + high.x) / 2, low.x + half, high.x - half}) {
            const double x = snappedAlong(wanted);
            // It can be held with the feet under its end, unless it stands on something.
            const auto floor = nearestHit({x, low.y + BodySpace::skin}, {0, -1}, m_edges);
            const double under = std::min(m_high.y / 2, floor ? floor->distance - BodySpace::skin : HUGE_VAL);
            std::vector<FreeStretch> stretches = stretchesOutside(
                std::array<glm::dvec2, 2>{{{x, low.y - under}, {x, high.y}}}, m_space.m_solids);
            double length = 0;
            for (const FreeStretch& stretch : stretches)
                length += stretch.line.back().y - std::max(stretch.line.front().y, low.y);
            if (length > longest + shortestSupport) {
                longest = length;
                best = std::move(stretches);
            }
        }
        for (const FreeStretch& stretch : best)
            addSupport({Support::Kind::Ladder,
                        {stretch.line.front(), stretch.line.back()},
                        {false, stretch.cuts[1].has_value()}});
    }

    BodySpace& m_space;
    double m_leastCosine;
    glm::dvec2 m_high; ///< The body's corners, from its place.
    glm::dvec2 m_low;
    std::vector<FlatSegment> m_edges;
};

BodySpace::BodySpace(std::span<const SideShape> shapes, const Mover& mover) : m_mover(mover)
{
    BodySpaceBuilder(*this).build(shapes);
}

} // namespace waywright
