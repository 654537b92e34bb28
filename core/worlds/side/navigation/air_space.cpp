#include "core/worlds/side/navigation/air_space.h"

#include "core/geometry/lattice.h"
#include "core/search/traced_search.h"
#include "core/worlds/side/navigation/grown_rings.h"

namespace waywright {

namespace {

constexpr double offBorder = 1e-5;

glm::dvec2 outwardOf(const glm::dvec2& along)
{
    return glm::normalize(glm::dvec2(along.y, -along.x));
}

/// The nearest point of a border, a hair into the air.
glm::dvec2 besideBorder(const FlatSegment& border, const glm::dvec2& point)
{
    const auto& [from, to] = border;
    const glm::dvec2 inset =
        glm::normalize(to - from) * std::min(100 * offBorder, glm::distance(from, to) / 2);
    return nearestOnSegment(from + inset, to - inset, point) + outwardOf(to - from) * offBorder;
}

} // namespace

/// A visibility graph whose edges are found as they are needed. The start and the goal are its last nodes.
class AirSpace::Search {
public:
    Search(const AirSpace& air, const glm::dvec2& from, const glm::dvec2& to, double speed)
        : m_air(air), m_from{from}, m_to{to}, m_speed(speed)
    {
    }

    [[nodiscard]] NodeId start() const { return static_cast<NodeId>(m_air.m_corners.size()); }
    [[nodiscard]] NodeId goal() const { return start() + 1; }
    [[nodiscard]] std::size_t nodeCount() const { return goal() + 1; }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == goal(); }
    [[nodiscard]] double heuristic(NodeId node) const
    {
        return glm::distance(cornerOf(node).point, m_to.point) / m_speed;
    }

    [[nodiscard]] const Corner& cornerOf(NodeId node) const
    {
        return node < start() ? m_air.m_corners[node] : node == start() ? m_from : m_to;
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const Corner& from = cornerOf(node);
        for (NodeId other = 0; other < nodeCount(); ++other) {
            const Corner& to = cornerOf(other);
            if (other != node && other != start() && from.isTangentToward(to.point) &&
                to.isTangentToward(from.point) && !m_air.m_borders.meets({from.point, to.point}))
                visit(other, glm::distance(from.point, to.point) / m_speed);
        }
    }

    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        const glm::dvec2& point = cornerOf(node).point;
        return std::make_shared<MeshFigure>(MeshFigure{
            .anchor = {point, 0}, .label = (node < start() ? "corner " : "point ") + formatSidePoint(point)});
    }

private:
    const AirSpace& m_air;
    Corner m_from;
    Corner m_to;
    double m_speed;
};

bool AirSpace::Corner::isTangentToward(const glm::dvec2& other) const
{
    const auto [low, high] =
        std::minmax({crossOf(other - point, walls[0]), crossOf(other - point, walls[1])});
    return low > -4 * offBorder || high < 4 * offBorder;
}

AirSpace::AirSpace(std::span<const SideShape> shapes, const Mover& mover)
    : m_reach(mover.width + mover.height)
{
    constexpr double spare = BodySpace::skin / 4;
    const std::vector<Ring> drawn = unitedRings(shapes, {SideShape::Kind::Solid, SideShape::Kind::Hazard});
    const glm::dvec2 high =
        glm::max(glm::dvec2(mover.width / 2, mover.height) - BodySpace::skin, BodySpace::skin) + spare;
    const std::vector<Ring> rings = grownRings(drawn, {-high.x, -spare}, high);
    m_drawn = SegmentGrid(segmentsOf(drawn));
    m_borders = SegmentGrid(segmentsOf(rings));
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 back = glm::normalize(ring[(i + ring.size() - 1) % ring.size()] - ring[i]);
            const glm::dvec2 ahead = glm::normalize(ring[(i + 1) % ring.size()] - ring[i]);
            if (crossOf(back, ahead) < 0)
                m_corners.push_back(
                    {ring[i] + (outwardOf(-back) + outwardOf(ahead)) * offBorder, {back, ahead}});
        }
    }
}

Result<glm::dvec2> AirSpace::place(const glm::dvec2& point) const
{
    if (!m_borders.encloses(point) && !m_borders.meets({point - offBorder / 4, point + offBorder / 4}))
        return point;
    const glm::dvec2 lift(0, BodySpace::skin / 2);
    if (m_drawn.encloses(point + lift))
        return failure({}, formatSidePoint(point) + " is inside a solid or a hazard");
    std::optional<glm::dvec2> nearest;
    double reach = m_reach;
    for (const FlatSegment& border : m_borders.segments()) {
        const glm::dvec2 moved = besideBorder(border, point);
        if (glm::distance(moved, point) < reach && !m_borders.encloses(moved) &&
            !m_drawn.meets({point + lift, moved + lift})) {
            nearest = moved;
            reach = glm::distance(moved, point);
        }
    }
    if (!nearest)
        return failure({}, formatSidePoint(point) + " has no room for the body");
    return *nearest;
}

glm::dvec2 AirSpace::nearestReachable(const glm::dvec2& from, const glm::dvec2& goal) const
{
    // Whatever a flight can reach is in sight of its start or of a corner that it reaches.
    const Search corners(*this, from, from, 1);
    std::vector<NodeId> reached{corners.start()};
    std::vector<bool> isReached(corners.nodeCount());
    for (std::size_t i = 0; i < reached.size(); ++i) {
        corners.forEachSuccessor(reached[i], [&](NodeId next, double /*cost*/) {
            if (!isReached[next])
                reached.push_back(next);
            isReached[next] = true;
        });
    }
    std::vector<glm::dvec2> places{goal, from};
    for (const FlatSegment& border : m_borders.segments())
        places.push_back(besideBorder(border, goal));
    std::ranges::stable_sort(places, {}, [&](const glm::dvec2& point) { return glm::distance(point, goal); });
    return *std::ranges::find_if(places, [&](const glm::dvec2& point) {
        return point == from || (place(point) == point && std::ranges::any_of(reached, [&](NodeId node) {
                                     return !m_borders.meets({corners.cornerOf(node).point, point});
                                 }));
    });
}

SidePath AirSpace::findFlight(const BodySpace& space, const glm::dvec2& from, const glm::dvec2& to,
                              Trace* trace, Progress* progress) const
{
    if (space.mover().speed <= 0)
        return {{.reason = "the agent's speed is 0"}};
    thread_local BestFirstSearch search;
    const Search corners(*this, from, to, space.mover().speed);
    const SearchOutcome outcome = searchWithTrace(search, corners, trace, progress);
    if (outcome.path.empty())
        return {{.reason = outcome.cancelled ? "the search was cancelled" : "the goal is walled off",
                 .expanded = outcome.expanded}};
    SidePlan plan;
    for (const NodeId node : outcome.path)
        plan.flight.push_back(corners.cornerOf(node).point);
    return SidePath::of(std::move(plan), space, outcome.expanded);
}

} // namespace waywright
