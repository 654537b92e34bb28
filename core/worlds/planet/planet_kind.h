#pragma once

#include "core/worlds/kind/level_kind.h"
#include "core/worlds/planet/navigation/planet_navigator.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_ground.h"

namespace waywright {

const LevelKind& planetKind();

std::shared_ptr<const PlanetNavigator> planetNavigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept);

/// A generated planet with nothing on it.
Level starterPlanet(std::string name, const PlanetSettings& settings);

} // namespace waywright
