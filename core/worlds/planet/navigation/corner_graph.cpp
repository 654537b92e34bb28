#include "core/worlds/planet/navigation/corner_graph.h"

#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/geometry/orientation.h"

#include <numeric>

namespace waywright {

namespace {

template <typename Value>
void sortUnique(std::vector<Value>& values)
{
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

std::uint64_t hashOnCube(const CubePoint& point)
{
    const glm::vec<3, std::uint64_t> shifted = point + cubeReach;
    return Random(Random(shifted.x << 32 | shifted.y).next() ^ shifted.z).next();
}

} // namespace

class CornerGraphBuilder {
public:
    CornerGraphBuilder(CornerGraph& built, const CornerGraph* earlier)
        : m_built(built), m_earlier(earlier), m_mesh(built.mesh()), m_graph(m_mesh.graph())
    {
    }

    bool build(Progress* progress)
    {
        addCorners();
        addRoads();
        m_earlierNodes.assign(m_built.m_nodes.size(), noNode);
        m_isTileChanged.assign(m_mesh.tiles().layout.count(), true);
        if (m_earlier != nullptr && m_earlier->mesh().tiles().layout.across == m_mesh.tiles().layout.across)
            matchEarlier();

        // Roads are joined afresh each time, so their stops count as changed.
        std::vector<NodeId> changed;
        for (NodeId node = 0; node < m_built.m_nodes.size(); ++node) {
            if (node % 256 == 0 && !proceed<std::size_t>(progress, node, m_built.m_nodes.size()))
                return false;
            const bool isKept = canKeepWaysOf(node);
            isKept ? keepWaysOf(node) : findWaysOf(node);
            m_built.m_firstTiles.push_back(static_cast<std::uint32_t>(m_built.m_tilesSeen.size()));
            if (!isKept || m_built.isOnRoad(node))
                changed.push_back(node);
        }
        const bool isMostlyKept = 4 * m_built.m_sweptCount < m_built.m_nodes.size();
        m_built.m_landmarks = isMostlyKept
                                  ? m_earlier->m_landmarks.repaired(m_built.m_ways, m_earlierNodes, changed)
                                  : chooseLandmarks();
        return true;
    }

private:
    using Node = CornerGraph::Node;
    using StopKey = std::array<std::int64_t, 4>;

    static StopKey keyOfStop(const LandMesh::Place& place)
    {
        return {place.polygon, place.point.x, place.point.y, place.point.z};
    }

    void addCorners()
    {
        m_built.m_nodes.resize(m_graph.corners.size());
        for (const auto& side : m_graph.sides) {
            if (side.corner == LandMesh::Graph::noCorner || side.twin != noEdge)
                continue;
            const auto& corner = m_graph.corners[side.corner];
            m_built.m_nodes[side.corner] = {side.from,
                                            side.polygon,
                                            corner.right.wall,
                                            corner.left.wall,
                                            glm::normalize(glm::dvec3(side.from)),
                                            corner.isFullTurn};
        }
    }

    /// A search joins a road at one of these. The path is then moved along it to the best place.
    [[nodiscard]] std::vector<glm::dvec3> stopsAlong(const Structure& road) const
    {
        constexpr double widestSpacing = 4;
        constexpr int mostHalvings = 5;
        std::vector<glm::dvec3> stops;
        std::ranges::transform(road.points, std::back_inserter(stops), directionAt);
        for (int round = 0; round < mostHalvings; ++round) {
            for (const glm::dvec3& next : std::exchange(stops, {})) {
                if (const double chord = stops.empty() ? 0 : glm::distance(stops.back(), next);
                    chord * m_mesh.planet().seaLevel() > widestSpacing && chord < 1.999)
                    stops.push_back(glm::normalize(stops.back() + next));
                stops.push_back(next);
            }
        }
        return stops;
    }

    void addRoads()
    {
        struct Stretch {
            StopKey from;
            StopKey to;
            double rate;
        };
        std::vector<Stretch> stretches;
        std::map<StopKey, NodeId> stops;
        m_built.m_lowestRates.assign(m_graph.islandStarts.size(), 1);
        for (const Structure& road : m_mesh.source().structures) {
            if (road.kind != Structure::Kind::Road || road.cost >= 1)
                continue;
            const std::vector<glm::dvec3> along = stopsAlong(road);
            for (std::size_t i = 1; i < along.size(); ++i) {
                const auto from = m_mesh.place(along[i - 1]);
                const auto to = m_mesh.place(along[i]);
                if (!from || !to || from->point == to->point || !m_mesh.isClear(*from, *to))
                    continue;
                const double rate = std::max(road.cost, Structure::lowestCost);
                stretches.push_back({keyOfStop(*from), keyOfStop(*to), rate});
                stops.insert({{stretches.back().from, noNode}, {stretches.back().to, noNode}});
                double& lowest = m_built.m_lowestRates[m_graph.islandOf(from->polygon)];
                lowest = std::min(lowest, rate);
            }
        }
        for (auto& [key, node] : stops) {
            const CubePoint point(key[1], key[2], key[3]);
            node = static_cast<NodeId>(m_built.m_nodes.size());
            m_built.m_firstStops.resize(key[0] + 1, node);
            m_built.m_nodes.push_back(
                {point, static_cast<PolygonId>(key[0]), point, point, glm::normalize(glm::dvec3(point))});
        }
        m_built.m_firstStops.resize(m_graph.firstEdges.size(), static_cast<NodeId>(m_built.m_nodes.size()));
        for (const auto& [from, to, rate] : stretches)
            m_built.m_roads.insert({{stops[from], {stops[to], rate}}, {stops[to], {stops[from], rate}}});
    }

    /// The nodes of a tile, in an order that depends on nothing outside it, and its edges.
    struct TileContents {
        std::span<const LandMesh::Graph::Side> sides;
        std::vector<NodeId> nodes;

        TileContents(const CornerGraph& graph, int tile)
        {
            const LandMesh::Graph& polygons = graph.mesh().graph();
            const PolygonId first = graph.mesh().firstPolygonOf(tile);
            const PolygonId end = graph.mesh().firstPolygonOf(tile + 1);
            sides =
                std::span(polygons.sides).first(polygons.firstEdges[end]).subspan(polygons.firstEdges[first]);
            for (const auto& side : sides) {
                if (side.corner != LandMesh::Graph::noCorner)
                    nodes.push_back(side.corner);
            }
            for (NodeId stop = graph.m_firstStops[first]; stop < graph.m_firstStops[end]; ++stop)
                nodes.push_back(stop);
        }
    };

    /// A tile that was kept can still differ: its neighbours decide where its seams open.
    void matchEarlier()
    {
        const auto isSameSide = [](const LandMesh::Graph::Side& a, const LandMesh::Graph::Side& b) {
            return a.from == b.from && (a.twin == noEdge) == (b.twin == noEdge);
        };
        const auto isSameNode = [this](NodeId now, NodeId before) {
            const Node& a = m_built.m_nodes[now];
            const Node& b = m_earlier->m_nodes[before];
            return a.point == b.point && a.rightWall == b.rightWall && a.leftWall == b.leftWall;
        };
        m_laterNodes.assign(m_earlier->m_nodes.size(), noNode);
        for (int tile = 0; tile < m_mesh.tiles().layout.count(); ++tile) {
            const TileContents now(m_built, tile);
            const TileContents before(*m_earlier, tile);
            if (m_mesh.tiles().tiles[tile] != m_earlier->mesh().tiles().tiles[tile] ||
                !std::ranges::equal(now.sides, before.sides, isSameSide) ||
                !std::ranges::equal(now.nodes, before.nodes, isSameNode))
                continue;
            m_isTileChanged[tile] = false;
            for (std::size_t i = 0; i < now.nodes.size(); ++i) {
                m_earlierNodes[now.nodes[i]] = before.nodes[i];
                m_laterNodes[before.nodes[i]] = now.nodes[i];
            }
        }
    }

    [[nodiscard]] std::span<const int> tilesSeenEarlierBy(NodeId node) const
    {
        const NodeId before = m_earlierNodes[node];
        return std::span(m_earlier->m_tilesSeen)
            .first(m_earlier->m_firstTiles[before + 1])
            .subspan(m_earlier->m_firstTiles[before]);
    }

    [[nodiscard]] bool canKeepWaysOf(NodeId node) const
    {
        return m_earlierNodes[node] != noNode &&
               std::ranges::none_of(tilesSeenEarlierBy(node),
                                    [this](int tile) { return m_isTileChanged[tile]; });
    }

    void addRoadsOf(NodeId node)
    {
        for (auto [road, end] = m_built.m_roads.equal_range(node); road != end; ++road) {
            const auto [to, rate] = road->second;
            m_built.m_ways.addTwoWay(
                {CornerGraph::costOf(m_built.m_nodes[node].point, m_built.m_nodes[to].point, rate), to});
        }
    }

    void keepWaysOf(NodeId node)
    {
        const NodeId before = m_earlierNodes[node];
        addRoadsOf(node);
        for (const CornerWay& way :
             m_earlier->m_ways.twoWayFrom(before).subspan(m_earlier->m_roads.count(before)))
            m_built.m_ways.addTwoWay({way.cost, m_laterNodes[way.to], way.bearing});
        for (const WayTable::Step& step : m_earlier->m_ways.oneWayFrom(before))
            m_built.m_ways.addOneWay({step.length, m_laterNodes[step.to]});
        m_built.m_ways.endNode();
        std::ranges::copy(tilesSeenEarlierBy(node), std::back_inserter(m_built.m_tilesSeen));
    }

    void findWaysOf(NodeId node)
    {
        const Node& from = m_built.m_nodes[node];
        const std::array tangents{RayCone{from.rightWall, -from.leftWall},
                                  RayCone{-from.rightWall, from.leftWall}};

        m_sweep.look(m_mesh, from.point, from.polygon, std::span(tangents).first(from.turnsAnyWay ? 0 : 2));
        m_built.listSeen(m_sweep, m_seen);
        ++m_built.m_sweptCount;

        addRoadsOf(node);
        for (const NodeId other : m_seen) {
            const Node& to = m_built.m_nodes[other];
            if (other == node || !from.isTangentToward(to.point))
                continue;
            const CornerWay way{CornerGraph::costOf(from.point, to.point), other, from.bearingOf(to.point)};
            if (to.isTangentToward(from.point))
                m_built.m_ways.addTwoWay(way);
            else
                m_built.m_ways.addOneWay(WayTable::stepOf(way));
        }
        m_built.m_ways.endNode();

        m_tiles.clear();
        for (const SightSweep::Glimpse& glimpse : m_sweep.glimpses()) {
            if (const int tile = m_mesh.tileOf(glimpse.polygon); m_tiles.empty() || m_tiles.back() != tile)
                m_tiles.push_back(tile);
        }
        sortUnique(m_tiles);
        std::ranges::copy(m_tiles, std::back_inserter(m_built.m_tilesSeen));
    }

    Landmarks chooseLandmarks()
    {
        std::vector<std::size_t> islands;
        islands.reserve(m_built.m_nodes.size());
        for (const Node& node : m_built.m_nodes)
            islands.push_back(m_graph.islandOf(node.polygon));
        return Landmarks::choose(m_built.m_ways, islands, [this](NodeId landmark) {
            const Node& from = m_built.m_nodes[landmark];
            m_sweep.look(m_mesh, from.point, from.polygon);
            m_built.listSeen(m_sweep, m_seen);
            std::vector<CornerWay> ways;
            ways.reserve(m_seen.size());
            for (const NodeId other : m_seen)
                ways.push_back({CornerGraph::costOf(from.point, m_built.m_nodes[other].point), other});
            return ways;
        });
    }

    CornerGraph& m_built;
    const CornerGraph* m_earlier;
    const LandMesh& m_mesh;
    const LandMesh::Graph& m_graph;
    std::vector<NodeId> m_earlierNodes; ///< By node.
    std::vector<NodeId> m_laterNodes;   ///< By earlier node.
    std::vector<bool> m_isTileChanged;
    SightSweep m_sweep;
    std::vector<NodeId> m_seen;
    std::vector<int> m_tiles;
};

std::shared_ptr<const CornerGraph> CornerGraph::build(std::shared_ptr<const LandMesh> mesh,
                                                      const CornerGraph* earlier, Progress* progress)
{
    auto graph = std::make_shared<CornerGraph>();
    graph->m_mesh = std::move(mesh);
    return CornerGraphBuilder(*graph, earlier).build(progress) ? graph : nullptr;
}

float CornerGraph::Node::bearingOf(const CubePoint& other) const
{
    if (turnsAnyWay || other == point)
        return std::numeric_limits<float>::quiet_NaN();
    const Meridian wall(point, rightWall);
    const double ahead = glm::dot(wall.pole(), Meridian(point, other).pole());
    const double left = static_cast<double>(wall.sideOf(other)) * glm::length(glm::dvec3(point));
    const double cosine = ahead / (std::abs(ahead) + std::abs(left));
    return static_cast<float>(left >= 0 ? 1 - cosine : 3 + cosine);
}

double CornerGraph::costOf(const CubePoint& from, const CubePoint& to, double rate)
{
    const double trace = (1 + Random(hashOnCube(from) + hashOnCube(to)).unit()) * 0x1p-36;
    return angleBetween(from, to) * rate + trace;
}

double CornerGraph::rateBetween(NodeId from, NodeId to) const
{
    double rate = 1;
    for (auto [road, end] = m_roads.equal_range(from); road != end; ++road) {
        if (road->second.first == to)
            rate = std::min(rate, road->second.second);
    }
    return rate;
}

void CornerGraph::listSeen(const SightSweep& sweep, std::vector<NodeId>& seen) const
{
    seen.assign(sweep.corners().begin(), sweep.corners().end());
    for (const NodeId node : seen)
        prefetch(&m_nodes[node].rightWall);
    for (const SightSweep::Glimpse& glimpse :
         sweep.glimpses().first(m_roads.empty() ? 0 : sweep.glimpses().size())) {
        for (NodeId stop = m_firstStops[glimpse.polygon]; stop < m_firstStops[glimpse.polygon + 1]; ++stop) {
            if (sweep.shows(glimpse, m_nodes[stop].point))
                seen.push_back(stop);
        }
    }
    sortUnique(seen);
}

} // namespace waywright
