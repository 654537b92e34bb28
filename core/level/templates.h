#pragma once

#include "core/level/project.h"

namespace waywright {

// What a designer starts from.

/// A lawn of 48 by 48, with a palette of everyday materials.
Level starterLevel(std::string name);

/// One state that does nothing.
Behavior starterBehavior(std::string name);

/// A starter level, and a behavior that walks its spawn's route.
Project starterProject(std::string name);

} // namespace waywright
