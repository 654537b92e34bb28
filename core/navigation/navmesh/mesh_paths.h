#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

/// `query.settings` must name one of the mesh's algorithms.
PathResult findMeshPath(const NavMesh& mesh, const PathQuery& query);

/// As `Navigator::nearestReachable`, among the middles of cells, where NPCs end their walks.
std::optional<glm::dvec3> nearestReachableOn(const NavMesh& mesh, const glm::dvec3& from,
                                             const glm::dvec3& goal);

} // namespace waywright
