#include "core/navigation/grid/grid_navigator.h"
#include "core/navigation/grid/tolled_space.h"

namespace waywright {

/// Dijkstra's search, until it has closed the cell of every goal.
class GridNavigator::Spread {
public:
    struct Tally {
        std::vector<std::pair<NodeId, std::size_t>> goals; ///< In order.
        std::vector<bool> isGoal;                          ///< By node. All false between searches.
        std::size_t left = 0;
        std::vector<double> costs;
    };

    Spread(const GridNavigator& navigator, const BestFirstSearch& search, double limit, Tally& tally)
        : m_navigator(navigator), m_search(search), m_limit(limit), m_tally(tally)
    {
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_navigator.grid().nodeLimit(); }
    [[nodiscard]] static double heuristic(NodeId /*node*/) { return 0; }

    [[nodiscard]] bool isGoal(NodeId node) const
    {
        if (m_search.latestG() > m_limit)
            return true;
        if (!m_tally.isGoal[node])
            return false;
        for (const auto& goal :
             std::ranges::equal_range(m_tally.goals, node, {}, &std::pair<NodeId, std::size_t>::first)) {
            m_tally.costs[goal.second] = m_search.latestG();
            --m_tally.left;
        }
        return m_tally.left == 0;
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        m_navigator.forEachMove(node, visit);
    }

private:
    const GridNavigator& m_navigator;
    const BestFirstSearch& m_search;
    double m_limit;
    Tally& m_tally;
};

PathCosts GridNavigator::findCosts(const CostQuery& query) const
{
    struct Scratch {
        BestFirstSearch search;
        Spread::Tally tally;
    };
    thread_local const auto scratch = std::make_unique<Scratch>();
    Spread::Tally& tally = scratch->tally;
    tally.costs.assign(query.goals.size(), HUGE_VAL);
    tally.goals.clear();
    for (std::size_t index = 0; index < query.goals.size(); ++index) {
        if (const auto node = nodeUnder(query.goals[index]))
            tally.goals.emplace_back(*node, index);
    }
    const auto start = nodeUnder(query.from);
    if (!start || tally.goals.empty())
        return {tally.costs};

    std::ranges::sort(tally.goals);
    tally.left = tally.goals.size();
    tally.isGoal.resize(std::max(tally.isGoal.size(), grid().nodeLimit()));
    for (const auto& goal : tally.goals)
        tally.isGoal[goal.first] = true;
    const Spread spread(*this, scratch->search, query.limit, tally);
    Unobserved nobody;
    const SearchOutcome outcome =
        query.toll ? scratch->search.run(TolledSpace(spread, grid(), query.toll), *start, {}, nobody)
                   : scratch->search.run(spread, *start, {}, nobody);
    for (const auto& goal : tally.goals)
        tally.isGoal[goal.first] = false;
    return {tally.costs, outcome.expanded};
}

} // namespace waywright
