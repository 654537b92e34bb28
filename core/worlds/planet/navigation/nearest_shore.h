#pragma once

#include "core/worlds/planet/navigation/land_mesh.h"

namespace waywright {

/// The direction nearest to `goal` in which the agent can stand on the land mass of `from`. Nothing if it
/// cannot stand at `from`.
std::optional<glm::dvec3> nearestOnLandMass(const LandMesh& mesh, const glm::dvec3& from,
                                            const glm::dvec3& goal);

} // namespace waywright
