#pragma once

#include "core/level/planet_generator.h"
#include "core/level/project.h"

namespace waywright {

// What a designer starts from.

/// A lawn of 48 by 48, with a palette of everyday materials.
Level starterLevel(std::string name);

/// A generated planet with nothing on it.
Level starterPlanet(std::string name, const PlanetSettings& settings);

/// One state that does nothing.
Behavior starterBehavior(std::string name);

/// A starter level, and a behavior that walks its spawn's route.
Project starterProject(std::string name);

} // namespace waywright
