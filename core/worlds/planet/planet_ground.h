#pragma once

#include "core/level/level.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/navigation/shared_planet.h"

namespace waywright {

/// `planet` is null while only the level's YAML has been read, and `listedSeaLevel` then stands in for it.
AnyGround planetGround(SharedPlanet planet, double listedSeaLevel = 0);

bool isPlanet(const Level& level);

/// Null for a level of another kind.
const SharedPlanet& planetIn(const Level& level);
const SharedPlanet& planetIn(const Ground& ground);
double seaLevelOf(const Level& level);

/// Slides places over a planet, so that the first goes `distance` toward `heading` and their shape is kept.
void slide(std::span<glm::dvec2> places, double heading, double distance, const Ground& ground);

} // namespace waywright
