#pragma once

#include "core/worlds/kind/audit.h"
#include "core/worlds/planet/navigation/planet_navigator.h"

namespace waywright {

/// Searches between random points of one land mass at a time, and checks each path against the faces and the
/// structures. Gives nothing if it is cancelled.
std::optional<AuditReport> auditPlanet(const PlanetNavigator& navigator, const AuditOptions& options,
                                       Progress* progress = nullptr);

/// Where the arcs between the points first go into the water, if they do.
std::optional<glm::dvec3> firstWetPoint(const Planet& planet, std::span<const glm::dvec3> points);

} // namespace waywright
