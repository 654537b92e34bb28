#include "core/level/places.h"

#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/geometry/orientation.h"
#include "core/navigation/planet/planet.h"

namespace waywright {

glm::dvec3 worldPointOf(const Level& level, const glm::dvec3& place)
{
    if (!level.planet)
        return level.isSideView ? glm::dvec3(place.x, place.y, 0) : place;
    // An expression can give any numbers at all.
    const glm::dvec3 direction = directionAt(place);
    return std::isfinite(direction.x) ? level.planet->groundAt(direction).point : direction;
}

glm::dvec3 exactPlaceOf(const Level& level, const glm::dvec3& point)
{
    return level.planet ? glm::dvec3(degreesOf(point), 0) : point;
}

glm::dvec3 levelPlaceOf(const Level& level, const glm::dvec3& point)
{
    // Adding 0 turns -0 into 0.
    return level.planet ? glm::dvec3(glm::round(degreesOf(point) * 1e4) / 1e4 + 0.0, 0) : point;
}

std::string describePoint(const Level& level, const glm::dvec3& point)
{
    if (level.isSideView)
        return formatRounded(point.x) + ", " + formatRounded(point.y);
    return level.planet ? formatDegrees(point) : formatPoint(point);
}

glm::dmat3 axesAt(const Level& level, const glm::dvec3& point, double heading)
{
    return level.planet ? axesOnGlobe(point, heading) : rotationOf({0, heading, 0});
}

glm::dvec3 upAt(const Level& level, const glm::dvec3& point)
{
    return level.planet ? glm::normalize(point) : glm::dvec3(0, 1, 0);
}

glm::dvec3 directionOfHeadingAt(const Level& level, const glm::dvec3& point, double heading)
{
    if (level.isSideView)
        return {std::abs(std::remainder(heading, 360)) > 90 ? -1 : 1, 0, 0};
    return level.planet ? axesOnGlobe(point, heading)[0] : directionOfHeading(heading);
}

double headingAt(const Level& level, const glm::dvec3& point, const glm::dvec3& direction)
{
    return headingOf(level.planet ? direction * axesOnGlobe(point) : direction);
}

double distanceBetween(const Level& level, const glm::dvec3& from, const glm::dvec3& to)
{
    if (!level.planet)
        return glm::distance(from, to);
    // Close up this is the straight line, and between two of one height it is the arc at that height.
    const double rise = glm::length(to) - glm::length(from);
    const double angle = angleBetween(from, to);
    return std::sqrt(rise * rise + angle * angle * glm::length(from) * glm::length(to));
}

bool isWithin(const Level& level, const Zone& zone, const glm::dvec3& point)
{
    return level.planet ? distanceOutside(level, zone, point) == 0 : zone.box.contains(cellAt(point));
}

double distanceOutside(const Level& level, const Zone& zone, const glm::dvec3& point)
{
    if (!level.planet)
        return glm::distance(point, glm::clamp(point, glm::dvec3(zone.box.min), glm::dvec3(zone.box.max)));
    return std::max(angleBetween(directionAt(zone.centre), point) * level.planet->seaLevel() - zone.radius,
                    0.0);
}

} // namespace waywright
