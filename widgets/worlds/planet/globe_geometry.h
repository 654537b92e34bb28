#pragma once

#include "core/worlds/planet/navigation/planet.h"

namespace waywright {

// A planet's surface is what is seen of it: dry ground, or the top of the sea.

glm::dvec3 surfaceOver(const Planet::Ground& ground);
glm::dvec3 surfaceAt(const Planet& planet, const glm::dvec3& direction);

/// Points of the surface along the shorter arc, both ends included, between which it is straight.
std::vector<glm::dvec3> surfaceBetween(const Planet& planet, const glm::dvec3& from, const glm::dvec3& to);

/// The ray's direction must be of unit length. The ball is round the centre, and is met from outside.
std::optional<double> distanceToBall(const Ray& ray, double radius);
std::optional<double> distanceToSurface(const Planet& planet, const Ray& ray);

/// The least turn about the centre that takes one direction to the other.
glm::dmat3 turnBetween(const glm::dvec3& from, const glm::dvec3& to);

/// The unit direction of the shorter arc that is nearest to `point`.
glm::dvec3 nearestOnArc(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& point);

/// The unit direction that is `angle` radians from `point`, toward `heading`.
glm::dvec3 directionFrom(const glm::dvec3& point, double heading, double angle);

} // namespace waywright
