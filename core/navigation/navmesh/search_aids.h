#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

struct NavMesh::SearchAids {
    static constexpr std::uint32_t noCorner = std::numeric_limits<std::uint32_t>::max();

    /// An edge, with all that a search asks of it in half a cache line.
    struct Side {
        LatticePoint from{0};
        EdgeId twin = noEdge;
        EdgeId next = noEdge;
        PolygonId polygon = noPolygon;
        std::uint32_t corner = noCorner; ///< At `from`.
        std::uint32_t firstGoal = 0;
        std::uint32_t goalCount = 0;

        /// False for a wall, and for the only way into a part of the mesh that holds no link and not the
        /// goal.
        [[nodiscard]] bool isWorthCrossing(std::uint32_t goalOrder) const
        {
            return goalOrder - firstGoal < goalCount;
        }
    };

    /// A vertex that a path can turn round. Two storeys have two, though their x and z be the same.
    struct Corner {
        LatticePoint firstWall{0}; ///< The ground lies from this direction, turning left, up to the other.
        LatticePoint lastWall{0};
        bool isFullTurn = false; ///< Or more, as at the axis of a spiral stair.
    };

    SearchAids(const NavMesh& mesh, std::span<const std::vector<std::uint32_t>> regionsAfter);

    [[nodiscard]] EdgeId previousOf(EdgeId edge) const
    {
        if (edge > 0 && sides[edge - 1].next == edge)
            return edge - 1;
        EdgeId last = edge;
        while (sides[last].next != edge)
            ++last;
        return last;
    }

    std::vector<Side> sides; ///< By edge.
    std::vector<Corner> corners;
    std::vector<std::uint32_t> orders;   ///< By polygon, its place in a depth-first walk.
    std::vector<double> cheapest;        ///< By region, the lowest cost of any ground that it leads to.
    std::vector<std::uint32_t> linkArcs; ///< The arcs that a designer placed.

private:
    void findCorners();
    void findDeadEnds(const NavMesh& mesh);
};

} // namespace waywright
