#pragma once

#include "widgets/navmesh/stage_overlay.h"

namespace waywright {

class LandMesh;

/// The edges of where an agent can be on a planet, in a colour for each land mass. Too slow for the UI thread.
/// It is incomplete if it is cancelled.
MeshPicture drawLandMesh(const LandMesh& land, const MeshView& view, const Progress& progress);

} // namespace waywright
