#pragma once

#include "core/level/level.h"

namespace waywright {

// A level keeps a place as its designer writes it, in its ground's `PlaceStyle`. Runs, navigators and views
// work with points of the world.

/// A place in degrees lies on the ground, or on the bed of the sea.
inline glm::dvec3 worldPointOf(const Level& level, const glm::dvec3& place)
{
    return level.ground->pointOf(place);
}

inline glm::dvec3 exactPlaceOf(const Level& level, const glm::dvec3& point)
{
    return level.ground->exactPlaceOf(point);
}

/// Degrees are rounded to 4 decimals.
inline glm::dvec3 levelPlaceOf(const Level& level, const glm::dvec3& point)
{
    return level.ground->roundedPlaceOf(point);
}

/// Such as "3, 1, 4" or "48.2°, -2.35°".
inline std::string describePoint(const Level& level, const glm::dvec3& point)
{
    return level.ground->describe(point);
}

/// The ways ahead, up and to the right for one who stands at a point and faces `heading`.
inline glm::dmat3 axesAt(const Level& level, const glm::dvec3& point, double heading = 0)
{
    return level.ground->axesAt(point, heading);
}

inline glm::dvec3 upAt(const Level& level, const glm::dvec3& point)
{
    return level.ground->upAt(point);
}

/// The nearest way that a body can face.
inline glm::dvec3 directionOfHeadingAt(const Level& level, const glm::dvec3& point, double heading)
{
    return level.ground->directionAlong(point, heading);
}

inline double headingAt(const Level& level, const glm::dvec3& point, const glm::dvec3& direction)
{
    return level.ground->headingAt(point, direction);
}

/// In a straight line, or round ground that is curved.
inline double distanceBetween(const Level& level, const glm::dvec3& from, const glm::dvec3& to)
{
    return level.ground->distanceBetween(from, to);
}

inline bool isWithin(const Level& level, const Zone& zone, const glm::dvec3& point)
{
    return level.ground->isWithin(zone, point);
}

/// 0 inside it.
inline double distanceOutside(const Level& level, const Zone& zone, const glm::dvec3& point)
{
    return level.ground->distanceOutside(zone, point);
}

} // namespace waywright
