#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

/// What a search over a navmesh finds: straight legs, and the arcs between them.
struct MeshRoute {
    struct Leg {
        glm::dvec2 to{0};                  ///< In lattice units.
        PolygonId polygon = noPolygon;     ///< Where it starts.
        std::size_t endOfEntries = 0;      ///< Its own follow those of the leg before.
        const NavMesh::Arc* arc = nullptr; ///< Set if it is no walk.
    };

    std::vector<Leg> legs;
    std::vector<EdgeId> entries; ///< The edge by which each further polygon is entered.
    std::size_t expanded = 0;
    bool cancelled = false;
};

/// The two ends of a search, and a lower bound on the way that is left. Lengths are in lattice units, and a
/// link is as long as the walk on the cheapest ground that costs the same.
class MeshQuery {
public:
    /// A link that is cheaper than walking, and a bound on the way from its start to the goal.
    struct Shortcut {
        glm::dvec2 from;
        glm::dvec2 to;
        double length;
        double rest;
    };

    MeshQuery(const NavMesh& onMesh, const MeshPlace& start, const MeshPlace& end);

    [[nodiscard]] double lengthOf(const NavMesh::Arc& arc) const;
    [[nodiscard]] double boundFrom(const glm::dvec2& point) const
    {
        double bound = glm::distance(point, glm::dvec2(goal));
        for (const Shortcut& shortcut : shortcuts)
            bound = std::min(bound, glm::distance(point, shortcut.from) + shortcut.rest);
        return bound;
    }

    /// False only if the arc is sure to be on no way from the start to the goal.
    [[nodiscard]] bool mayUse(const NavMesh::Arc& arc) const;

    /// The cost of a length of the cheapest ground.
    [[nodiscard]] double costOf(double length) const { return length * cheapest / latticeUnit; }

    /// Lays the route on the ground, and prices it. It leaves `optimal` to the caller.
    [[nodiscard]] PathResult pathAlong(const MeshRoute& route) const;

    const NavMesh& mesh;
    MeshPlace from;
    MeshPlace to;
    LatticePoint goal;
    std::uint32_t goalOrder;
    double cheapest;
    std::vector<Shortcut> shortcuts;
};

} // namespace waywright
