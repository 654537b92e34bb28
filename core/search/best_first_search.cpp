#include "core/search/best_first_search.h"

namespace waywright {

void BestFirstSearch::begin(std::size_t nodeCount)
{
    if (m_openMark > std::numeric_limits<std::uint32_t>::max() - 4) {
        m_visits.clear();
        m_openMark = 0;
    }
    m_openMark += 2;
    m_visits.resize(std::max(m_visits.size(), nodeCount));
    m_open.reset(nodeCount);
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
