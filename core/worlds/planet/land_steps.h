#pragma once

#include "core/worlds/planet/navigation/planet_navigator.h"

namespace waywright {

/// `navigator` must be a planet's. The mesh lives as long as it does.
const LandMesh& landOf(const Navigator& navigator);

/// The direction that is reached from a point by a step along the ground, which is at a right angle to it.
glm::dvec3 directionAfter(const glm::dvec3& point, const glm::dvec3& step);

/// Points that fill a disc evenly from its middle out, about `spacing` apart, as steps from `point`.
glm::dvec3 stepOfSpiral(const glm::dvec3& point, int index, double spacing);

/// Where a step ends, turned just enough to slide along a shore or a wall. Nothing if it meets one head on.
std::optional<LandMesh::Place> slideOver(const LandMesh& land, const glm::dvec3& point,
                                         const glm::dvec3& step);

/// The points on the ground from one direction to another, both included.
std::vector<glm::dvec3> groundBetween(const Planet& planet, const glm::dvec3& from, const glm::dvec3& to);

} // namespace waywright
