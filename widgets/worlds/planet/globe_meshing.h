#pragma once

#include "core/worlds/planet/navigation/planet.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

class LandMesh;

/// Faces are cut at the shore, and their wet parts raised to sea level. `tints` go by vertex, or are empty.
/// It leaves out the patches that are the same on `drawn`, which may be null.
GlobeMesh meshOfGlobe(const Planet& planet, std::span<const Bytes4> tints, const Planet* drawn = nullptr);

/// For each vertex of the planet, the colour of the agent's land mass there; clear where it cannot stand.
std::vector<Bytes4> tintsOfLandMasses(const LandMesh& land);

/// The edge of where the middle of the agent can be.
Overlay drawShores(const LandMesh& land);

constexpr QRgb shoreColor = 0xffffe27a;

} // namespace waywright
