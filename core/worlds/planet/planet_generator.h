#pragma once

#include "core/base/random.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/navigation/structure_shapes.h"

#include <functional>

namespace waywright {

/// An icosphere of 20 faces times 4 to the power of `splits`. `radiusAt` is given unit directions.
Globe icosphere(int splits, const std::function<double(const glm::dvec3&)>& radiusAt);

/// Of unit length, and evenly spread.
glm::dvec3 randomDirection(Random& random);

struct PlanetSettings {
    std::uint64_t seed = 1;
    int splits = 6; ///< As for `icosphere`: 6 gives 81,920 faces. More faces show the same land more finely.
    double seaLevel = 100; ///< The radius.
};

/// Continents, rivers and islands.
Planet generatePlanet(const PlanetSettings& settings);

/// Houses of many sizes on dry land, named `house1` and on. They may overlap each other or a shore. There are
/// fewer than `count` if the planet has next to no land.
std::vector<Structure> scatterBuildings(const Planet& planet, int count, std::uint64_t seed);

} // namespace waywright
