#pragma once

#include "core/worlds/planet/navigation/landmarks.h"
#include "core/worlds/planet/navigation/sight_sweep.h"

#include <map>
#include <ranges>

namespace waywright {

/// The points at which a path on a planet can turn, and the arcs between them that a cheapest path can take.
/// Nodes are the mesh's corners, by their numbers, and then the stops along roads.
class CornerGraph {
public:
    struct Node {
        CubePoint point{0};
        PolygonId polygon = noPolygon;
        /// The far ends of a corner's walls. For a stop they are the point itself.
        CubePoint rightWall{0};
        CubePoint leftWall{0};
        glm::dvec3 direction{0}; ///< Of unit length.
        bool turnsAnyWay = true;

        /// Whether the great circle to `other` only touches the walls, so that a taut path can follow it.
        [[nodiscard]] bool isTangentToward(const CubePoint& other) const
        {
            const Meridian line(point, other);
            const auto [low, high] = std::minmax({line.sideOf(rightWall), line.sideOf(leftWall)});
            return (low >= 0 || high <= 0) && other != -point;
        }

        /// How far left of the right wall a point lies: like an angle, but a half turn is 2. A taut path
        /// turns by at least that. Not a number where a path can turn any way.
        [[nodiscard]] float bearingOf(const CubePoint& other) const;
    };

    /// `earlier` may be null. With it, only the nodes that can see a change look round again, and the paths
    /// are the same. Gives null if it is cancelled.
    static std::shared_ptr<const CornerGraph> build(std::shared_ptr<const LandMesh> mesh,
                                                    const CornerGraph* earlier, Progress* progress = nullptr);

    [[nodiscard]] const LandMesh& mesh() const { return *m_mesh; }
    [[nodiscard]] std::span<const Node> nodes() const { return m_nodes; }
    [[nodiscard]] std::span<const CornerWay> waysFrom(NodeId node) const { return m_ways.twoWayFrom(node); }
    [[nodiscard]] const Landmarks& landmarks() const { return m_landmarks; }

    [[nodiscard]] bool isOnRoad(NodeId node) const { return node >= m_mesh->graph().corners.size(); }
    /// For each unit of length: that of the cheapest road that joins the two directly, or else 1.
    [[nodiscard]] double rateBetween(NodeId from, NodeId to) const;
    /// The stops next to one along its roads, each with that rate.
    [[nodiscard]] auto roadsFrom(NodeId node) const
    {
        const auto [first, end] = m_roads.equal_range(node);
        return std::ranges::subrange(first, end) | std::views::values;
    }
    /// The lowest on the land mass of a polygon.
    [[nodiscard]] double lowestRateAround(PolygonId polygon) const
    {
        return m_lowestRates[m_mesh->graph().islandOf(polygon)];
    }

    /// The nodes that a sweep saw, each once, in order.
    void listSeen(const SightSweep& sweep, std::vector<NodeId>& seen) const;
    /// How many nodes looked round when it was built.
    [[nodiscard]] std::size_t sweptCount() const { return m_sweptCount; }

    /// The angle between two points times `rate`, and a trace more that differs from arc to arc. One path is
    /// then the cheapest, whatever the numbers of the nodes or the state of the landmarks.
    static double costOf(const CubePoint& from, const CubePoint& to, double rate = 1);

private:
    friend class CornerGraphBuilder;

    std::shared_ptr<const LandMesh> m_mesh;
    std::vector<Node> m_nodes;
    std::vector<NodeId> m_firstStops; ///< By polygon, its stops.
    std::multimap<NodeId, std::pair<NodeId, double>> m_roads;
    std::vector<double> m_lowestRates; ///< By island.
    WayTable m_ways;
    std::vector<std::uint32_t> m_firstTiles{0}; ///< By node, in `m_tilesSeen`.
    std::vector<int> m_tilesSeen;
    Landmarks m_landmarks;
    std::size_t m_sweptCount = 0;
};

} // namespace waywright
