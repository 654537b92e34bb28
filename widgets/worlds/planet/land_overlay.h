#pragma once

#include "widgets/navmesh/stage_overlay.h"

namespace waywright {

class LandMesh;

/// The outlines of the polygons in which an agent can be on a planet. Too slow for the UI thread. It is
/// incomplete if it is cancelled.
MeshPicture drawLandMesh(const LandMesh& land, const glm::dvec3& focus, const Progress& progress);

} // namespace waywright
