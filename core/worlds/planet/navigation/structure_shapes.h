#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/geometry/obb.h"
#include "core/level/structure.h"

#include <array>
#include <vector>

namespace waywright {

class Planet;

/// A convex shape on the sphere, as directions, turning left.
using Patch = std::vector<glm::dvec3>;

/// Round shapes are polygons, which keep less than this many times the clearance that was asked for.
constexpr double roundingOvershoot = 1.03;

/// Holds all that is within `clearance` radians of a short arc.
Patch bandRound(const glm::dvec3& from, const glm::dvec3& to, double clearance);

/// The corners of a building.
Patch cornersOf(const Structure& building, double seaLevel);

/// All that a structure takes up, and `clearance` radians round it. Nothing for a road.
std::vector<Patch> footprintOf(const Structure& structure, double seaLevel, double clearance);

/// Upright boxes that fill it, from under the ground to its top. Their x runs along it. None for a road.
std::vector<Obb> boxesOf(const Structure& structure, const Planet& planet);

} // namespace waywright
