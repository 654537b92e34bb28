#include "core/base/disjoint_sets.h"
#include "core/navigation/navmesh/nav_mesh.h"
#include "core/navigation/navmesh/tiled_mesh.h"

namespace waywright {
namespace {

using Successors = std::vector<std::vector<std::uint32_t>>;
constexpr std::uint32_t unlabelled = std::numeric_limits<std::uint32_t>::max();

void sortAndDropRepeats(Successors& graph)
{
    for (std::vector<std::uint32_t>& list : graph) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
}

/// Tarjan's algorithm, with a stack of its own. A component leads only to those with lower numbers.
std::vector<std::uint32_t> strongComponentsOf(const Successors& graph)
{
    struct Call {
        std::uint32_t node;
        std::uint32_t order;
        std::size_t next = 0;
    };
    std::vector<std::uint32_t> components(graph.size(), unlabelled);
    std::vector<std::uint32_t> lowest(graph.size(), unlabelled);
    std::vector<std::uint32_t> waiting;
    std::vector<Call> calls;
    std::uint32_t visits = 0;
    std::uint32_t count = 0;
    const auto enter = [&](std::uint32_t node) {
        calls.push_back({node, lowest[node] = visits++});
        waiting.push_back(node);
    };
    for (std::uint32_t root = 0; root < graph.size(); ++root) {
        if (lowest[root] == unlabelled)
            enter(root);
        while (!calls.empty()) {
            Call& call = calls.back();
            if (call.next == graph[call.node].size()) {
                if (lowest[call.node] == call.order) {
                    for (; components[call.node] == unlabelled; waiting.pop_back())
                        components[waiting.back()] = count;
                    ++count;
                }
                calls.pop_back();
            } else if (const std::uint32_t other = graph[call.node][call.next]; lowest[other] == unlabelled) {
                enter(other);
            } else {
                if (components[other] == unlabelled)
                    lowest[call.node] = std::min(lowest[call.node], lowest[other]);
                ++call.next;
            }
        }
    }
    return components;
}

} // namespace

void NavMesh::labelRegions()
{
    const auto islandCount = static_cast<std::uint32_t>(m_graph.islandStarts.size());
    Successors islandsAfter(islandCount);
    for (const Arc& arc : m_arcs) {
        const std::size_t from = m_graph.islandOf(arc.from.polygon);
        if (const auto to = static_cast<std::uint32_t>(m_graph.islandOf(arc.to.polygon)); to != from)
            islandsAfter[from].push_back(to);
    }
    sortAndDropRepeats(islandsAfter);
    const std::vector<std::uint32_t> regions = strongComponentsOf(islandsAfter);
    std::vector<std::uint32_t> regionsByOrder;
    regionsByOrder.reserve(m_polygons.size());
    for (std::uint32_t island = 0; island < islandCount; ++island)
        regionsByOrder.resize(island + 1 < islandCount ? m_graph.islandStarts[island + 1] : m_polygons.size(),
                              regions[island]);
    for (PolygonId polygon = 0; polygon < m_polygons.size(); ++polygon)
        m_polygons[polygon].region = regionsByOrder[m_graph.orders[polygon]];
    m_regionsAfter.resize(regions.empty() ? 0 : std::ranges::max(regions) + 1);
    for (std::uint32_t island = 0; island < islandCount; ++island) {
        for (const std::uint32_t other : islandsAfter[island]) {
            if (regions[other] != regions[island])
                m_regionsAfter[regions[island]].push_back(regions[other]);
        }
    }
    sortAndDropRepeats(m_regionsAfter);
}

/// Joins sheets across their seams, unless one would come to lie over another.
void NavMesh::labelSurfaces()
{
    std::vector<std::uint32_t> firstSheets{0};
    Successors overlapped;
    for (const TiledMesh::Entry& entry : m_tiles->entries()) {
        const std::uint32_t first = firstSheets.back();
        overlapped.resize(first + entry.tile->sheets.size());
        for (const auto& [under, over] : entry.tile->overlaps) {
            overlapped[first + under].push_back(first + over);
            overlapped[first + over].push_back(first + under);
        }
        firstSheets.push_back(static_cast<std::uint32_t>(overlapped.size()));
    }

    // Level seams go first, so that a storey is whole before stairs claim any of it.
    std::vector<std::tuple<int, std::uint32_t, std::uint32_t>> seams;
    const auto addSeam = [&](int order, std::uint32_t one, std::uint32_t other) {
        if (seams.empty() || seams.back() != std::tuple(order, one, other))
            seams.emplace_back(order, one, other);
    };
    const std::span<const TiledMesh::Entry> entries = m_tiles->entries();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const StitchedTile& stitched = *entries[index].stitched;
        for (int side = 0; side < 2; ++side) {
            const int beside = entries[index].beside[side];
            for (std::size_t i = 0; i < stitched.portals[side].size(); ++i)
                addSeam(0, firstSheets[index] + stitched.portals[side][i].sheet,
                        firstSheets[beside] + entries[beside].stitched->portals[side + 2][i].sheet);
        }
        for (const auto& [one, other] : stitched.joinedSheets)
            addSeam(1, firstSheets[index] + one, firstSheets[index] + other);
    }
    std::ranges::sort(seams);
    seams.erase(std::unique(seams.begin(), seams.end()), seams.end());

    DisjointSets sets(overlapped.size());
    for (const auto& [order, one, other] : seams) {
        std::uint32_t kept = sets.leaderOf(one);
        std::uint32_t joined = sets.leaderOf(other);
        if (overlapped[kept].size() < overlapped[joined].size())
            std::swap(kept, joined);
        if (kept == joined || std::ranges::any_of(overlapped[joined], [&](std::uint32_t sheet) {
                return sets.leaderOf(sheet) == kept;
            }))
            continue;
        sets.join(kept, joined);
        std::ranges::copy(std::exchange(overlapped[joined], {}), std::back_inserter(overlapped[kept]));
    }
    std::vector<std::uint32_t> numbers(overlapped.size(), unlabelled);
    for (Polygon& polygon : m_polygons) {
        std::uint32_t& number = numbers[sets.leaderOf(firstSheets[polygon.tile] + polygon.sheet)];
        if (number == unlabelled)
            number = static_cast<std::uint32_t>(m_surfaceCount++);
        polygon.surface = number;
    }
}

bool NavMesh::leadsTo(std::uint32_t fromRegion, std::uint32_t toRegion) const
{
    if (fromRegion <= toRegion)
        return fromRegion == toRegion;
    std::vector<bool> isSeen(fromRegion - toRegion);
    for (std::vector<std::uint32_t> pending{fromRegion}; !pending.empty() && !isSeen[0];) {
        const std::uint32_t region = pending.back();
        pending.pop_back();
        for (const std::uint32_t next : m_regionsAfter[region]) {
            if (next >= toRegion && !isSeen[next - toRegion]) {
                isSeen[next - toRegion] = true;
                pending.push_back(next);
            }
        }
    }
    return isSeen[0];
}

std::vector<bool> NavMesh::regionsReachedFrom(std::span<const glm::dvec3> seeds) const
{
    std::vector<bool> isReached(regionCount());
    for (const glm::dvec3& seed : seeds) {
        if (const auto placed = place(seed))
            isReached[m_polygons[placed->polygon].region] = true;
    }
    if (std::ranges::count(isReached, true) == 0)
        isReached.flip();
    for (std::size_t region = regionCount(); region-- > 0;) {
        for (const std::uint32_t next : m_regionsAfter[region])
            isReached[next] = isReached[next] || isReached[region];
    }
    return isReached;
}

} // namespace waywright
