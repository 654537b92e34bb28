#pragma once

#include "core/navigation/walk_surface.h"

namespace waywright {

/// Keys give only eight headings, so a driven body often catches the edge of a doorway or a pillar head on.
/// Gives the way aside to the nearest opening, if the body is stopped and one is near.
std::optional<glm::dvec3> slipRoundCorner(const WalkSurface& surface, const SurfacePoint& here,
                                          const glm::dvec3& direction, const glm::dvec3& up, double radius);

} // namespace waywright
