#pragma once

#include "core/level/level.h"

namespace waywright {

// A level keeps a place as its designer writes it: x, y and z, or on a planet latitude, longitude and 0.
// Runs, navigators and views work with points of the world.

/// On a planet it lies on the ground, or on the bed of the sea.
glm::dvec3 worldPointOf(const Level& level, const glm::dvec3& place);
glm::dvec3 exactPlaceOf(const Level& level, const glm::dvec3& point);
/// On a planet it is rounded to 4 decimals.
glm::dvec3 levelPlaceOf(const Level& level, const glm::dvec3& point);

/// Such as "3, 1, 4" or "48.2°, -2.35°".
std::string describePoint(const Level& level, const glm::dvec3& point);

/// The ways ahead, up and to the right for one who stands at a point and faces `heading`.
glm::dmat3 axesAt(const Level& level, const glm::dvec3& point, double heading = 0);
glm::dvec3 upAt(const Level& level, const glm::dvec3& point);
/// In a side view it is left or right, whichever is nearer.
glm::dvec3 directionOfHeadingAt(const Level& level, const glm::dvec3& point, double heading);
double headingAt(const Level& level, const glm::dvec3& point, const glm::dvec3& direction);

/// In a straight line; on a planet, round the globe and not through it.
double distanceBetween(const Level& level, const glm::dvec3& from, const glm::dvec3& to);

bool isWithin(const Level& level, const Zone& zone, const glm::dvec3& point);
/// 0 inside it.
double distanceOutside(const Level& level, const Zone& zone, const glm::dvec3& point);

} // namespace waywright
