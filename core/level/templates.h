#pragma once

#include "core/level/planet_generator.h"
#include "core/level/project.h"

namespace waywright {

// What a designer starts from.

/// A lawn of 48 by 48, with a palette of everyday materials.
Level starterLevel(std::string name);

/// A generated planet with nothing on it.
Level starterPlanet(std::string name, const PlanetSettings& settings);

/// A floor, a ledge and a platform, for the agent `jumper`.
Level starterSideView(std::string name);

/// The agent that new side views name. Whoever adds one to a project adds this too, unless it has its own.
Agent jumperAgent();

/// One state that does nothing.
Behavior starterBehavior(std::string name);

/// A starter level, and a behavior that walks its spawn's route.
Project starterProject(std::string name);

} // namespace waywright
