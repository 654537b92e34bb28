#pragma once

#include "core/navigation/navmesh/mesh_route.h"

namespace waywright {

/// A portal on a way over polygons, and where a search thought of crossing it.
struct Gateway {
    EdgeId entry;
    glm::dvec2 at;
};

/// Where the way from `from` to `to` over an edge is cheapest, given the cost on each side of it.
glm::dvec2 cheapestCrossing(const NavMesh& mesh, EdgeId edge, const glm::dvec2& from, const glm::dvec2& to,
                            double costBefore, double costAfter);

/// Adds to the route a string pulled tight through the gateways. Where the cost changes it bends, as light
/// does.
void pullString(const NavMesh& mesh, const MeshPlace& from, const MeshPlace& to,
                std::vector<Gateway> gateways, MeshRoute& route);

} // namespace waywright
