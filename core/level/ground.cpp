#include "core/level/ground.h"

#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/geometry/ray.h"
#include "core/level/level.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace waywright {

const Ground& AnyGround::plain()
{
    static const Ground ground;
    return ground;
}

const Ground::Traits& Ground::traits() const
{
    static constexpr Traits ofVoxels{.hasVoxels = true};
    return ofVoxels;
}

std::string Ground::describe(const glm::dvec3& point) const
{
    return formatPoint(point);
}

glm::dmat3 Ground::axesAt(const glm::dvec3& /*point*/, double heading) const
{
    return rotationOf({0, heading, 0});
}

glm::dvec3 Ground::directionAlong(const glm::dvec3& /*point*/, double heading) const
{
    return directionOfHeading(heading);
}

double Ground::headingAt(const glm::dvec3& /*point*/, const glm::dvec3& direction) const
{
    return headingOf(direction);
}

double Ground::distanceBetween(const glm::dvec3& from, const glm::dvec3& to) const
{
    return glm::distance(from, to);
}

bool Ground::isWithin(const Zone& zone, const glm::dvec3& point) const
{
    return zone.box.contains(cellAt(point));
}

double Ground::distanceOutside(const Zone& zone, const glm::dvec3& point) const
{
    return glm::distance(point, glm::clamp(point, glm::dvec3(zone.box.min), glm::dvec3(zone.box.max)));
}

bool Ground::passesThrough(const Zone& zone, const glm::dvec3& from, const glm::dvec3& to) const
{
    // A diagonal move only touches the corners of the cells beside it.
    constexpr double touching = 1e-9;
    const Ray ray{from, to - from};
    const auto span = clipToBox(ray, zone.box.min, zone.box.max);
    const double leave = span ? std::min(span->leave, 1.0) : 0;
    return span && leave - span->enter > touching && isWithin(zone, ray.at((span->enter + leave) / 2));
}

Aabb Ground::boundsOf(const Zone& zone) const
{
    return Aabb::of(zone.box);
}

glm::dvec3 Ground::clamped(const glm::dvec3& place) const
{
    constexpr double farthest = VoxelMap::limits.max.x - 1;
    return glm::clamp(place, -farthest, farthest);
}

} // namespace waywright
