#include "core/search/best_first_search.h"

namespace waywright {

void BestFirstSearch::begin(std::size_t nodeCount)
{
    if (m_run == std::numeric_limits<std::uint32_t>::max()) {
        m_visits.clear();
        m_run = 0;
    }
    ++m_run;
    m_visits.resize(std::max(m_visits.size(), nodeCount));
    m_open.clear();
}

std::vector<NodeId> BestFirstSearch::pathTo(NodeId goal) const
{
    std::vector<NodeId> path;
    for (NodeId node = goal; node != noNode; node = m_visits[node].parent)
        path.push_back(node);
    std::ranges::reverse(path);
    return path;
}

} // namespace waywright
