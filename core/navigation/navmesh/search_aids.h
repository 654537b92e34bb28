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
        /// Where the ground round it ends on one side. If a dead end lies against the wall, such as the notch
        /// in a staircase wall, its door is as good as the wall while it stays shut.
        struct Flank {
            LatticePoint wall{0};
            LatticePoint door{0};
            std::uint32_t firstGoal = 0; ///< That opens the door.
            std::uint32_t goalCount = 0;

            [[nodiscard]] const LatticePoint& direction(std::uint32_t goalOrder) const
            {
                return goalOrder - firstGoal < goalCount ? wall : door;
            }
        };

        Flank right; ///< The ground lies from this one, turning left, up to the other.
        Flank left;
        bool isFullTurn = false; ///< Or more, as at the axis of a spiral stair.
    };

    /// One of a row of points on a long portal. Where costs differ, the cheapest way may cross it far from the
    /// line to the goal, as when it makes for a road.
    struct Stile {
        EdgeId entry = noEdge;
        LatticePoint at{0};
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
    std::vector<Stile> stiles;           ///< By edge.
    std::vector<std::uint32_t> orders;   ///< By polygon, its place in a depth-first walk.
    std::vector<double> cheapest;        ///< By region, the lowest cost of any ground that it leads to.
    std::vector<std::uint32_t> linkArcs; ///< The arcs that a designer placed.

private:
    void addStiles(const NavMesh& mesh);
    void findCorners();

    /// `fan` has the edges from one vertex, turning left from a wall.
    void addIfCorner(std::span<const EdgeId> fan);
    void findDeadEnds(const NavMesh& mesh);
};

} // namespace waywright
