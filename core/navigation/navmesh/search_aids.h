#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

struct NavMesh::SearchAids {
    /// One of a row of points on a long portal. Where costs differ, the cheapest way may cross it far from
    /// the line to the goal, as when it makes for a road.
    struct Stile {
        EdgeId entry = noEdge;
        LatticePoint at{0};
    };

    SearchAids(const NavMesh& mesh, std::span<const std::vector<std::uint32_t>> regionsAfter);

    std::vector<Stile> stiles;           ///< By edge.
    std::vector<double> cheapest;        ///< By region, the lowest cost of any ground that it leads to.
    std::vector<std::uint32_t> linkArcs; ///< The arcs that a designer placed.

private:
    void addStiles(const NavMesh& mesh);
};

} // namespace waywright
