#pragma once

#include "core/navigation/navmesh/nav_mesh.h"
#include "core/search/trace.h"

namespace waywright {

// The shapes in a trace of a search over a navmesh. Points in plan are in lattice units.

Shape polygonFigure(const NavMesh& mesh, PolygonId polygon, const glm::dvec2& enteredAt);
Shape intervalFigure(const NavMesh& mesh, PolygonId entered, const glm::dvec2& from, const glm::dvec2& to,
                     const glm::dvec3& root);
Shape landingFigure(const NavMesh& mesh, const NavMesh::Arc& arc);

} // namespace waywright
