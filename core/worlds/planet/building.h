#pragma once

#include "core/level/input.h"
#include "core/simulation/happening.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// As `LevelRules::rebuilt`.
std::shared_ptr<const Scenery> rebuiltOnPlanet(const LoadedLevel& loaded, Scenery draft);

/// For a `build` or a `remove` that has not been refused. After a removal, all who walk or had no path search
/// again.
void applyStructureInput(const LoadedLevel& loaded, WorldState& state, const Input& input,
                         Happenings* happenings);

/// Puts up the buildings in which nobody stands any longer. Whoever's path is cut searches again.
void raiseBuildings(const LoadedLevel& loaded, WorldState& state, Happenings* happenings);

} // namespace waywright
