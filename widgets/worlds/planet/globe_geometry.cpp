#include "widgets/worlds/planet/globe_geometry.h"

#include "core/geometry/orientation.h"

#include <glm/gtc/quaternion.hpp>

namespace waywright {

glm::dvec3 surfaceOver(const Planet::Ground& ground)
{
    return ground.point - glm::normalize(ground.point) * std::min(ground.elevation, 0.0);
}

glm::dvec3 surfaceAt(const Planet& planet, const glm::dvec3& direction)
{
    return surfaceOver(planet.groundAt(direction));
}

std::vector<glm::dvec3> surfaceBetween(const Planet& planet, const glm::dvec3& from, const glm::dvec3& to)
{
    std::vector<Planet::Ground> line{planet.groundAt(from)};
    planet.drapeArc(from, to, line);
    std::vector<glm::dvec3> points;
    points.reserve(line.size());
    for (const Planet::Ground& ground : line)
        points.push_back(surfaceOver(ground));
    return points;
}

std::optional<double> distanceToBall(const Ray& ray, double radius)
{
    const double nearest = -glm::dot(ray.origin, ray.direction);
    const double miss = glm::length(ray.at(nearest));
    if (miss > radius)
        return std::nullopt;
    const double distance = nearest - std::sqrt(radius * radius - miss * miss);
    return distance > 0 ? std::optional(distance) : std::nullopt;
}

std::optional<double> distanceToSurface(const Planet& planet, const Ray& ray)
{
    const auto toGround = planet.distanceToGround(ray, HUGE_VAL);
    const auto toSea = distanceToBall(ray, planet.seaLevel());
    // The middle of a wide face can be dry, and yet lie inside the sea's ball.
    const bool meetsSea =
        toSea && *toSea < toGround.value_or(HUGE_VAL) && planet.groundAt(ray.at(*toSea)).elevation <= 0;
    return meetsSea ? toSea : toGround;
}

glm::dmat3 turnBetween(const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 pole = glm::cross(glm::normalize(from), glm::normalize(to));
    return glm::mat3_cast(glm::angleAxis(
        angleBetween(from, to), glm::length(pole) > 1e-12 ? glm::normalize(pole) : axesOnGlobe(from)[2]));
}

glm::dvec3 nearestOnArc(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& point)
{
    const glm::dvec3 pole = glm::cross(from, to);
    if (glm::dot(glm::cross(from, point), pole) > 0 && glm::dot(glm::cross(point, to), pole) > 0)
        return glm::normalize(glm::cross(pole, glm::cross(point, pole)));
    return glm::normalize(angleBetween(from, point) < angleBetween(to, point) ? from : to);
}

glm::dvec3 directionFrom(const glm::dvec3& point, double heading, double angle)
{
    const glm::dmat3 axes = axesOnGlobe(point, heading);
    return axes[1] * std::cos(angle) + axes[0] * std::sin(angle);
}

} // namespace waywright
