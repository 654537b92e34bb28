#include "core/worlds/planet/navigation/planet_paths.h"

#include "core/base/prefetch.h"
#include "core/geometry/orientation.h"
#include "core/search/traced_search.h"
#include "core/worlds/planet/navigation/road_joins.h"

#include <ranges>

namespace waywright {

namespace {

/// Kept between queries, so that they seldom allocate.
struct PlanetScratch {
    SightSweep sweep;
    BestFirstSearch search;
    std::vector<NodeId> seen;
    std::vector<PathTurn> turns;
    std::vector<CornerWay> fromStart;
    std::vector<CornerWay> onward;   ///< From the node that is being expanded.
    std::vector<CornerWay> toGoal;   ///< Each names the node that it leaves.
    std::vector<double> costsToGoal; ///< The same by node, and 0 for the rest.
};

/// The corner graph with a start and a goal joined to it, which are its last two nodes.
class CornerSpace {
public:
    CornerSpace(const CornerGraph& graph, const LandMesh::Place& from, const LandMesh::Place& to,
                PlanetScratch& scratch)
        : m_graph(graph), m_planet(graph.mesh().planet()), m_scratch(scratch), m_from(from.point),
          m_to(to.point), m_goalDirection(glm::normalize(glm::dvec3(m_to))),
          m_lowestRate(graph.lowestRateAround(from.polygon))
    {
        for (const CornerWay& way : scratch.toGoal)
            scratch.costsToGoal[way.to] = 0;
        scratch.costsToGoal.resize(std::max(scratch.costsToGoal.size(), nodeCount()));
        scratch.fromStart.clear();
        scratch.toGoal.clear();

        bool isInSight = graph.mesh().isClear(from, to);
        if (!isInSight || hasRoads()) {
            joinToGraph(to, from, scratch.toGoal);
            joinToGraph(from, to, scratch.fromStart);
            if (m_to == -m_from)
                isInSight = findHalfWay(to.polygon);
        }
        if (isInSight)
            scratch.fromStart.push_back({CornerGraph::costOf(m_from, m_to), goal()});
        for (const CornerWay& way : scratch.toGoal) {
            scratch.costsToGoal[way.to] = way.cost;
            m_landmarkGoal.addWay(graph.landmarks().of(way.to), way.cost);
        }
    }

    [[nodiscard]] NodeId start() const { return static_cast<NodeId>(m_graph.nodes().size()); }
    [[nodiscard]] NodeId goal() const { return start() + 1; }
    [[nodiscard]] std::size_t nodeCount() const { return m_graph.nodes().size() + 2; }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == goal(); }
    [[nodiscard]] bool hasRoads() const { return m_lowestRate < 1; }

    [[nodiscard]] double heuristic(NodeId node) const
    {
        if (node >= start())
            return m_planet.seaLevel() * m_lowestRate * angleBetween(pointOf(node), m_to);
        // A chord is a little less than its arc, and far quicker to measure.
        const double chord = glm::distance(m_graph.nodes()[node].direction, m_goalDirection);
        return m_planet.seaLevel() *
               std::max(m_lowestRate * chord, m_landmarkGoal.boundFrom(m_graph.landmarks().of(node)));
    }

    /// The search asks this just before `forEachSuccessor`, which takes the ways that it has picked.
    [[nodiscard]] auto soonReachedFrom(NodeId node) const
    {
        pickWaysFrom(node);
        return m_scratch.onward | std::views::transform(&CornerWay::to);
    }

    [[nodiscard]] const void* addressOf(NodeId node) const { return &m_graph.landmarks().of(node); }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const double seaLevel = m_planet.seaLevel();
        if (node != m_picked)
            pickWaysFrom(node);
        for (const CornerWay& way : node == start() ? m_scratch.fromStart : m_scratch.onward)
            visit(way.to, seaLevel * way.cost);
        if (const double cost = m_scratch.costsToGoal[node]; cost > 0)
            visit(goal(), seaLevel * cost);
    }

    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        const std::string what = node >= start() ? "point " : m_graph.isOnRoad(node) ? "road " : "corner ";
        const glm::dvec3 ground = m_planet.groundAt(pointOf(node)).point;
        return std::make_shared<MeshFigure>(
            MeshFigure{.anchor = ground, .label = what + formatDegrees(ground)});
    }

    [[nodiscard]] CubePoint pointOf(NodeId node) const
    {
        return node == start() ? m_from : node == goal() ? m_to : m_graph.nodes()[node].point;
    }
    /// Between opposite points every way is as short. This is the middle of one that is clear.
    [[nodiscard]] const glm::dvec3& halfWay() const { return m_halfWay; }

private:
    /// Only those that keep the path taut.
    void pickWaysFrom(NodeId node) const
    {
        constexpr float slackTurn = 1.9999F;
        m_picked = node;
        m_scratch.onward.clear();
        if (node >= start())
            return;
        const std::span<const CornerWay> ways = m_graph.waysFrom(node);
        for (std::size_t i = 0; i < ways.size(); i += 4)
            prefetch(&ways[i]);
        prefetch(&m_scratch.costsToGoal[node]);
        const float back = m_graph.nodes()[node].bearingOf(pointOf(m_scratch.search.parentOf(node)));
        for (const CornerWay& way : ways) {
            if (std::isless(std::abs(way.bearing - back), slackTurn))
                continue;
            m_scratch.onward.push_back(way);
            prefetch(&m_graph.nodes()[way.to].direction);
        }
    }

    void joinToGraph(const LandMesh::Place& place, const LandMesh::Place& otherEnd,
                     std::vector<CornerWay>& ways)
    {
        // A road can make a dead end worth the while.
        if (hasRoads())
            m_scratch.sweep.look(m_graph.mesh(), place.point, place.polygon);
        else
            m_scratch.sweep.lookToward(m_graph.mesh(), place.point, place.polygon, otherEnd.polygon);
        m_graph.listSeen(m_scratch.sweep, m_scratch.seen);
        for (const NodeId seen : m_scratch.seen) {
            if (const CornerGraph::Node& node = m_graph.nodes()[seen]; node.isTangentToward(place.point)) {
                prefetch(addressOf(seen));
                ways.push_back({CornerGraph::costOf(place.point, node.point), seen});
            }
        }
    }

    /// After the sweep from the start: whether any of its rays reaches the opposite point.
    bool findHalfWay(PolygonId goalPolygon)
    {
        const std::vector<PolygonId> around = m_graph.mesh().polygonsAt(m_to, goalPolygon);
        const auto glimpses = m_scratch.sweep.glimpses();
        const auto last = std::ranges::find_if(glimpses, [&](const SightSweep::Glimpse& glimpse) {
            return std::ranges::count(around, glimpse.polygon) > 0;
        });
        if (last == glimpses.end())
            return false;
        m_halfWay = glm::cross(glm::normalize(Meridian(m_from, last->rays.right).pole()) +
                                   glm::normalize(Meridian(m_from, last->rays.left).pole()),
                               glm::dvec3(m_from));
        return true;
    }

    const CornerGraph& m_graph;
    const Planet& m_planet;
    PlanetScratch& m_scratch;
    CubePoint m_from;
    CubePoint m_to;
    glm::dvec3 m_goalDirection;
    double m_lowestRate;
    Landmarks::Goal m_landmarkGoal;
    glm::dvec3 m_halfWay{0};
    mutable NodeId m_picked = noNode;
};

/// The line follows the lattice points that were searched: a long arc swings far when an end moves a little.
std::vector<glm::dvec3> drapeChain(const CornerSpace& space, std::span<const PathTurn> chain,
                                   const Planet& planet)
{
    const LandMesh::Place& from = chain.front().place;
    const LandMesh::Place& to = chain.back().place;
    thread_local std::vector<Planet::Ground> line;
    line.assign({planet.groundAt(from.point)});
    for (std::size_t i = 1; i < chain.size(); ++i) {
        glm::dvec3 here = chain[i - 1].place.point;
        const glm::dvec3 next = chain[i].place.point;
        if (next == here && chain.size() > 2)
            continue;
        if (next == -here)
            planet.drapeArc(std::exchange(here, space.halfWay()), space.halfWay(), line);
        planet.drapeArc(here, next, line);
    }
    line.front() = planet.groundAt(from.direction);
    line.back() = planet.groundAt(to.direction);

    std::vector<glm::dvec3> points;
    points.reserve(line.size());
    for (const Planet::Ground& ground : line) {
        if (points.empty() || points.back() != ground.point)
            points.push_back(ground.point);
    }
    return points;
}

} // namespace

PathResult findPlanetPath(const CornerGraph& graph, const PathQuery& query)
{
    const LandMesh& mesh = graph.mesh();
    const auto from = mesh.place(query.from);
    if (!from)
        return {.reason = "the start at " + from.error().message};
    const auto to = mesh.place(query.to);
    if (!to)
        return {.reason = "the goal at " + to.error().message};
    if (mesh.graph().islandOf(from->polygon) != mesh.graph().islandOf(to->polygon))
        return {.reason = mesh.whyApart(*from, *to)};

    thread_local PlanetScratch scratch;
    const CornerSpace space(graph, *from, *to, scratch);
    const SearchOutcome outcome = searchWithTrace(scratch.search, space, query.trace, query.progress);
    const std::vector<NodeId>& chain = outcome.path;
    if (chain.empty())
        return {.reason = outcome.cancelled ? "the search was cancelled"
                                            : "no way leads from the start to the goal",
                .expanded = outcome.expanded};

    std::vector<PathTurn>& turns = scratch.turns;
    turns.assign({{*from}});
    for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
        const CornerGraph::Node& node = graph.nodes()[chain[i]];
        turns.push_back({{node.point, node.point, node.polygon},
                         graph.isOnRoad(chain[i]) ? chain[i] : noNode,
                         graph.rateBetween(chain[i - 1], chain[i])});
    }
    turns.push_back({*to});
    if (space.hasRoads())
        settleRoadJoins(graph, turns);

    PathResult path{.found = true,
                    .points = drapeChain(space, turns, mesh.planet()),
                    .expanded = outcome.expanded,
                    .optimal = !space.hasRoads()};
    for (std::size_t i = 1; i < turns.size(); ++i)
        path.cost += mesh.planet().seaLevel() * turns[i].rate *
                     angleBetween(turns[i - 1].place.direction, turns[i].place.direction);
    return path;
}

} // namespace waywright
