#include "core/worlds/voxel/local_search.h"

#include <algorithm>

namespace waywright {

LocalSearch::LocalSearch(const Navigator& navigator, const glm::dvec3& start, std::size_t mostCells,
                         const Judge& judge)
    : m_reached{{start, 0}}
{
    std::unordered_set<std::uint64_t> seen(2 * mostCells);
    seen.insert(keyOf(cellAt(start)));
    for (std::size_t next = 0; next < m_reached.size() && m_reached.size() < mostCells; ++next) {
        const glm::dvec3 from = m_reached[next].place;
        for (const glm::dvec3& to : navigator.movesFrom(from)) {
            const std::uint64_t key = keyOf(cellAt(to));
            const Step step = seen.contains(key) ? Step::Barred : judge(from, to);
            if (step == Step::Barred)
                continue;
            seen.insert(key);
            m_reached.push_back({to, next});
            m_hasGoal = step == Step::Goal;
            if (m_hasGoal)
                return;
        }
    }
}

std::vector<glm::dvec3> LocalSearch::wayToBest(const std::function<double(const glm::dvec3&)>& scoreOf) const
{
    return wayTo(std::ranges::min_element(m_reached, {},
                                          [&](const Reached& reached) { return scoreOf(reached.place); }) -
                 m_reached.begin());
}

std::vector<glm::dvec3> LocalSearch::wayTo(std::size_t last) const
{
    std::vector<glm::dvec3> way{m_reached[last].place};
    while (last > 0) {
        last = m_reached[last].parent;
        way.push_back(m_reached[last].place);
    }
    std::ranges::reverse(way);
    return way;
}

} // namespace waywright
