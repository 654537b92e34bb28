#include "core/worlds/planet/navigation/landmarks.h"

#include <queue>

namespace waywright {

namespace {

/// No distance is greater, which keeps every sum within 32 bits.
constexpr std::int32_t outOfReach = 1 << 29;

/// Dijkstra's algorithm, which lowers the distances until no way out of `sources` or beyond is too short.
void lowerFrom(std::span<const NodeId> sources, const WayTable& ways, std::vector<std::int32_t>& distances)
{
    using Entry = std::pair<std::int32_t, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (const NodeId node : sources)
        open.emplace(distances[node], node);
    while (!open.empty()) {
        const Entry nearest = open.top();
        open.pop();
        if (nearest.first != distances[nearest.second])
            continue;
        const auto take = [&](const WayTable::Step& step) {
            if (const std::int32_t distance = nearest.first + step.length; distance < distances[step.to]) {
                distances[step.to] = distance;
                open.emplace(distance, step.to);
            }
        };
        for (const CornerWay& way : ways.twoWayFrom(nearest.second))
            take(WayTable::stepOf(way));
        std::ranges::for_each(ways.oneWayFrom(nearest.second), take);
    }
}

/// One for each island that has a node.
std::vector<NodeId> farthestNodes(std::span<const std::size_t> islands,
                                  std::span<const std::int32_t> distances)
{
    std::vector<NodeId> farthest;
    for (NodeId node = 0; node < islands.size(); ++node) {
        farthest.resize(std::max(farthest.size(), islands[node] + 1), noNode);
        if (NodeId& best = farthest[islands[node]]; best == noNode || distances[node] > distances[best])
            best = node;
    }
    std::erase(farthest, noNode);
    return farthest;
}

} // namespace

Landmarks::Goal::Goal()
{
    m_beyond.fill(2 * outOfReach);
    m_before.fill(-outOfReach);
}

void Landmarks::Goal::addWay(const Distances& from, double cost)
{
    const std::int32_t length = WayTable::stepOf({cost}).length;
    for (std::size_t i = 0; i < count; ++i) {
        m_beyond[i] = std::min(m_beyond[i], from[i] + length);
        m_before[i] = std::max(m_before[i], from[i] - length);
    }
}

Landmarks Landmarks::choose(const WayTable& ways, std::span<const std::size_t> islands,
                            const std::function<std::vector<CornerWay>(NodeId)>& lookAllRound)
{
    const auto distancesFrom = [&](std::vector<NodeId> sources) {
        std::vector<std::int32_t> distances(ways.nodeCount(), outOfReach);
        for (const NodeId landmark : std::vector(sources)) {
            for (const CornerWay& way : lookAllRound(landmark)) {
                distances[way.to] = WayTable::stepOf(way).length;
                sources.push_back(way.to);
            }
            distances[landmark] = 0;
        }
        lowerFrom(sources, ways, distances);
        return distances;
    };

    // Each is as far as can be from those before it, and the first from any node at all.
    Landmarks landmarks;
    landmarks.m_distances.resize(ways.nodeCount());
    std::vector<std::int32_t> nearest(ways.nodeCount());
    nearest = distancesFrom(farthestNodes(islands, nearest));
    for (std::size_t i = 0; i < count; ++i) {
        const std::vector<std::int32_t> distances = distancesFrom(farthestNodes(islands, nearest));
        for (NodeId node = 0; node < distances.size(); ++node) {
            landmarks.m_distances[node][i] = distances[node];
            nearest[node] = i == 0 ? distances[node] : std::min(nearest[node], distances[node]);
        }
    }
    return landmarks;
}

Landmarks Landmarks::repaired(const WayTable& ways, std::span<const NodeId> earlierNodes,
                              std::span<const NodeId> changed) const
{
    Landmarks landmarks;
    landmarks.m_distances.resize(ways.nodeCount());
    std::vector<std::int32_t> distances(ways.nodeCount());
    for (std::size_t i = 0; i < count; ++i) {
        for (NodeId node = 0; node < distances.size(); ++node)
            distances[node] = earlierNodes[node] == noNode ? outOfReach : m_distances[earlierNodes[node]][i];
        lowerFrom(changed, ways, distances);
        for (NodeId node = 0; node < distances.size(); ++node)
            landmarks.m_distances[node][i] = distances[node];
    }
    return landmarks;
}

} // namespace waywright
