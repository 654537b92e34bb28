#pragma once

#include "core/exchange/surface_mesh.h"

namespace waywright {

/// The ground's own faces: those that are mostly dry, and then the others.
std::array<std::vector<SurfaceMesh::Face>, 2> landAndSeaBedOf(const Planet& planet, const glm::dmat3& toFile);

/// A ribbon of triangles that lies just over the ground.
std::vector<SurfaceMesh::Face> ribbonOf(const Structure& road, const Planet& planet,
                                        const glm::dmat3& toFile);

} // namespace waywright
