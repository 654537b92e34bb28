#include "core/worlds/planet/navigation/planet_costs.h"

#include "core/search/best_first_search.h"

namespace waywright {
namespace {

/// Dijkstra's search from a start, which is the last node. Each node that it closes tries the goals.
class CornerSpread {
public:
    CornerSpread(const CornerGraph& graph, const BestFirstSearch& search, const LandMesh::Place& from,
                 const CostQuery& query, std::vector<double>& costs)
        : m_graph(graph), m_search(search), m_from(from), m_limit(query.limit), m_costs(costs)
    {
        const LandMesh& mesh = graph.mesh();
        for (std::size_t index = 0; index < query.goals.size(); ++index) {
            if (const auto goal = mesh.place(query.goals[index]);
                goal && mesh.graph().islandOf(goal->polygon) == mesh.graph().islandOf(from.polygon))
                m_unsettled.emplace_back(*goal, index);
        }
    }

    [[nodiscard]] NodeId start() const { return static_cast<NodeId>(m_graph.nodes().size()); }
    [[nodiscard]] std::size_t nodeCount() const { return start() + 1; }
    [[nodiscard]] static double heuristic(NodeId /*node*/) { return 0; }

    [[nodiscard]] bool isGoal(NodeId node) const
    {
        const double g = m_search.latestG();
        const CornerGraph::Node* corner = node != start() ? &m_graph.nodes()[node] : nullptr;
        const LandMesh::Place here =
            corner != nullptr ? LandMesh::Place{corner->point, corner->point, corner->polygon} : m_from;
        // With no roads, nothing beats a straight line from the start.
        const bool isFinal = corner == nullptr && m_graph.lowestRateAround(m_from.polygon) >= 1;
        std::erase_if(m_unsettled, [&](const auto& each) {
            const auto& [goal, index] = each;
            if (m_costs[index] <= g)
                return true;
            const double cost = g + seaLevel() * angleBetween(here.point, goal.point);
            if (cost >= m_costs[index] || cost > m_limit ||
                (corner != nullptr && !corner->isTangentToward(goal.point)) ||
                !m_graph.mesh().isClear(here, goal))
                return false;
            m_costs[index] = cost;
            return isFinal;
        });
        return m_unsettled.empty() || g > m_limit;
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        if (node != start()) {
            for (const CornerWay& way : m_graph.waysFrom(node))
                visit(way.to, seaLevel() * way.cost);
            return;
        }
        thread_local SightSweep sweep;
        std::vector<NodeId> seen;
        sweep.look(m_graph.mesh(), m_from.point, m_from.polygon);
        m_graph.listSeen(sweep, seen);
        for (const NodeId corner : seen)
            visit(corner, seaLevel() * CornerGraph::costOf(m_from.point, m_graph.nodes()[corner].point));
    }

private:
    [[nodiscard]] double seaLevel() const { return m_graph.mesh().planet().seaLevel(); }

    const CornerGraph& m_graph;
    const BestFirstSearch& m_search;
    LandMesh::Place m_from;
    double m_limit;
    std::vector<double>& m_costs;
    mutable std::vector<std::pair<LandMesh::Place, std::size_t>> m_unsettled;
};

} // namespace

PathCosts findPlanetCosts(const CornerGraph& graph, const CostQuery& query)
{
    PathCosts found{std::vector(query.goals.size(), HUGE_VAL)};
    if (const auto from = graph.mesh().place(query.from)) {
        thread_local BestFirstSearch search;
        const CornerSpread spread(graph, search, *from, query, found.costs);
        Unobserved nobody;
        found.expanded = search.run(spread, spread.start(), {}, nobody).expanded;
    }
    return found;
}

} // namespace waywright
