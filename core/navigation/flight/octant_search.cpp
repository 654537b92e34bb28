#include "core/navigation/flight/octant_search.h"

#include "core/navigation/flight/pulling.h"
#include "core/search/trace_recorder.h"

#include <glm/geometric.hpp>

#include <map>

namespace waywright {
namespace {

/// Multiplies h. It saves most of the nodes, and pulling wins back most of what it loses.
constexpr double octantWeight = 1.2;

/// Where the flyer can pass from one octant into the next.
struct Doorway {
    Aabb room; ///< Flat along `axis`.
    int axis = 0;

    Doorway(const CellBox& from, const CellBox& to, const FlightBody& body)
    {
        const CellBox shared = from.intersected(to);
        room = body.roomIn(shared);
        axis = shared.min.x == shared.max.x ? 0 : shared.min.y == shared.max.y ? 1 : 2;
        room.min[axis] = room.max[axis] = shared.min[axis];
    }

    [[nodiscard]] glm::dvec3 nearestTo(const glm::dvec3& point) const
    {
        return glm::clamp(point, room.min, room.max);
    }

    /// About where the shortest way between two points by this doorway passes it.
    [[nodiscard]] glm::dvec3 between(const glm::dvec3& from, const glm::dvec3& to) const
    {
        const double before = std::abs(from[axis] - room.min[axis]);
        const double after = std::abs(to[axis] - room.min[axis]);
        return nearestTo(before > 0 ? from + (to - from) * (before / (before + after)) : from);
    }
};

/// Where the best way so far comes into an octant, and its length up to there.
struct Entrance {
    glm::dvec3 point{0};
    double length = 0;
};

/// Kept between queries, so that they seldom allocate.
struct OctantScratch {
    BestFirstSearch search;
    std::vector<Entrance> entrances;
    Entrance offered; ///< By the move that the search is weighing.
};

OctantScratch& octantScratchFor(const FreeSpace& space, const glm::dvec3& start)
{
    thread_local const auto scratch = std::make_unique<OctantScratch>();
    scratch->entrances.resize(std::max(scratch->entrances.size(), space.nodeLimit()));
    scratch->offered = {start};
    return *scratch;
}

/// Keeps the entrance of each move that the search takes.
template <typename Observer>
struct EntranceKeeper {
    OctantScratch& scratch;
    Observer& observer;

    void opened(NodeId node, NodeId parent, double g, double h)
    {
        scratch.entrances[node] = scratch.offered;
        observer.opened(node, parent, g, h);
    }
    void improved(NodeId node, NodeId parent, double g)
    {
        scratch.entrances[node] = scratch.offered;
        observer.improved(node, parent, g);
    }
    void notImproved(NodeId node, NodeId parent, double g) { observer.notImproved(node, parent, g); }
    void closed(NodeId node) { observer.closed(node); }
    void expanded(NodeId node) { observer.expanded(node); }
};

/// An octant's h is from its nearest point to the goal. Its g is the way to its entrance, and what that lies
/// farther from the goal, so that two ways into a large octant compare fairly.
class OctantSpace {
public:
    OctantSpace(const FreeSpace& space, OctantScratch& scratch, const glm::dvec3& goal)
        : m_space(space), m_scratch(scratch), m_goal(goal), m_goalOctant(space.octantAt(cellAt(goal)))
    {
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_space.nodeLimit(); }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_goalOctant; }
    [[nodiscard]] double heuristic(NodeId node) const { return gapFrom(m_space.cellsOf(node)); }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const Entrance here = m_scratch.entrances[node];
        const CellBox cells = m_space.cellsOf(node);
        const double g = m_scratch.search.latestG();
        m_space.forEachNeighbour(node, [&](NodeId next, const CellBox& nextCells) {
            if (m_scratch.search.isClosed(next))
                return;
            const glm::dvec3 point = Doorway(cells, nextCells, m_space.body()).between(here.point, m_goal);
            m_scratch.offered = {point, here.length + glm::distance(here.point, point)};
            visit(next, m_scratch.offered.length +
                            octantWeight * (glm::distance(point, m_goal) - gapFrom(nextCells)) - g);
        });
    }

    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        const FlightBody& body = m_space.body();
        const CellBox cells = m_space.cellsOf(node);
        // Drawn where the middle of the body can be.
        const glm::dvec3 shift = glm::dvec3(body.block - 1) / 2.0;
        const Aabb box{glm::dvec3(cells.min) + shift, glm::dvec3(cells.max) + shift};
        return std::make_shared<MeshFigure>(MeshFigure{
            MeshFigure::Kind::Box, box.centre(), labelAt("box", box.centre()), {box.min, box.max}});
    }

private:
    [[nodiscard]] double gapFrom(const CellBox& cells) const
    {
        return glm::distance(m_goal, glm::clamp(m_goal, glm::dvec3(cells.min), glm::dvec3(cells.max)));
    }

    const FreeSpace& m_space;
    OctantScratch& m_scratch;
    glm::dvec3 m_goal;
    NodeId m_goalOctant;
};

/// Spreads until it has closed the octant of each goal.
class OctantSpread {
public:
    OctantSpread(const FreeSpace& space, OctantScratch& scratch, const CostQuery& query, PathCosts& found)
        : m_space(space), m_scratch(scratch), m_query(query), m_found(found)
    {
        for (std::size_t index = 0; index < query.goals.size(); ++index) {
            if (std::isinf(found.costs[index]))
                m_wanted.emplace(space.octantAt(cellAt(query.goals[index])), index);
        }
        m_wanted.erase(noNode);
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_space.nodeLimit(); }
    [[nodiscard]] static double heuristic(NodeId /*node*/) { return 0; }

    [[nodiscard]] bool isGoal(NodeId node) const
    {
        const Entrance& entrance = m_scratch.entrances[node];
        for (auto [each, end] = m_wanted.equal_range(node); each != end; ++each)
            m_found.costs[each->second] =
                entrance.length + glm::distance(entrance.point, m_query.goals[each->second]);
        m_wanted.erase(node);
        return m_wanted.empty() || entrance.length > m_query.limit;
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const Entrance here = m_scratch.entrances[node];
        const CellBox cells = m_space.cellsOf(node);
        m_space.forEachNeighbour(node, [&](NodeId next, const CellBox& nextCells) {
            const glm::dvec3 point = Doorway(cells, nextCells, m_space.body()).nearestTo(here.point);
            m_scratch.offered = {point, here.length + glm::distance(here.point, point)};
            visit(next, glm::distance(here.point, point));
        });
    }

private:
    const FreeSpace& m_space;
    OctantScratch& m_scratch;
    const CostQuery& m_query;
    PathCosts& m_found;
    mutable std::multimap<NodeId, std::size_t> m_wanted;
};

/// A line through the octants, on which the flyer keeps within the room of each but to cross a doorway.
std::vector<glm::dvec3> lineThrough(std::span<const NodeId> octants, const FreeSpace& space,
                                    const OctantScratch& scratch, const PathQuery& query)
{
    std::vector<glm::dvec3> line;
    line.reserve(2 * octants.size() + 2);
    line.push_back(query.from);
    for (std::size_t index = 0; index < octants.size(); ++index) {
        const Aabb room = space.body().roomIn(space.cellsOf(octants[index]));
        for (const glm::dvec3& point :
             {scratch.entrances[octants[index]].point,
              index + 1 < octants.size() ? scratch.entrances[octants[index + 1]].point : query.to}) {
            if (const glm::dvec3 inside = glm::clamp(point, room.min, room.max); inside != line.back())
                line.push_back(inside);
        }
    }
    if (line.back() != query.to)
        line.push_back(query.to);
    return line;
}

} // namespace

PathResult searchOctants(const FreeSpace& space, const PathQuery& query)
{
    const bool isInSight = space.isClear(query.from, query.to);
    PathResult path{.found = true,
                    .points = {query.from, query.to},
                    .cost = glm::distance(query.from, query.to),
                    .optimal = true};
    if (isInSight && query.trace == nullptr)
        return path;

    OctantScratch& scratch = octantScratchFor(space, query.from);
    const OctantSpace octants(space, scratch, query.to);
    const Priority priority{1, octantWeight};
    const auto searchWith = [&](auto observer) {
        EntranceKeeper<decltype(observer)> keeper{scratch, observer};
        return scratch.search.run(octants, space.octantAt(cellAt(query.from)), priority, keeper,
                                  query.progress);
    };
    if (query.trace != nullptr)
        *query.trace = {.priority = priority, .goal = octants.shapeOf(space.octantAt(cellAt(query.to)))};
    const SearchOutcome outcome =
        query.trace != nullptr ? searchWith(TraceRecorder(octants, *query.trace)) : searchWith(Unobserved());
    if (outcome.path.empty())
        return {.reason = outcome.cancelled ? "the search was cancelled"
                                            : "no way leads from the start to the goal",
                .expanded = outcome.expanded};
    if (query.trace != nullptr)
        query.trace->found = true;
    path.expanded = outcome.expanded;
    if (isInSight)
        return path;
    path.points = pulledStraight(lineThrough(outcome.path, space, scratch, query), space);
    path.optimal = false;
    path.cost = 0;
    for (std::size_t index = 1; index < path.points.size(); ++index)
        path.cost += glm::distance(path.points[index - 1], path.points[index]);
    return path;
}

PathCosts findCostsOverOctants(const FreeSpace& space, const CostQuery& query)
{
    PathCosts found;
    found.costs.reserve(query.goals.size());
    for (const glm::dvec3& goal : query.goals)
        found.costs.push_back(space.isClear(query.from, goal) ? glm::distance(query.from, goal) : HUGE_VAL);
    OctantScratch& scratch = octantScratchFor(space, query.from);
    Unobserved nobody;
    EntranceKeeper<Unobserved> keeper{scratch, nobody};
    found.expanded =
        scratch.search
            .run(OctantSpread(space, scratch, query, found), space.octantAt(cellAt(query.from)), {}, keeper)
            .expanded;
    return found;
}

void floodOctants(const FreeSpace& space, const glm::dvec3& from, const std::function<bool(NodeId)>& visit)
{
    std::vector<bool> isSeen(space.nodeLimit());
    std::vector<NodeId> pending{space.octantAt(cellAt(from))};
    isSeen[pending.front()] = true;
    for (std::size_t next = 0; next < pending.size() && visit(pending[next]); ++next) {
        space.forEachNeighbour(pending[next], [&](NodeId octant, const CellBox&) {
            if (!isSeen[octant])
                pending.push_back(octant);
            isSeen[octant] = true;
        });
    }
}

} // namespace waywright
