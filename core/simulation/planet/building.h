#pragma once

#include "core/level/input.h"
#include "core/simulation/happening.h"
#include "core/simulation/simulation_state.h"
#include "core/simulation/world.h"

namespace waywright {

/// A planet's own structures. The roles must have their passages.
std::shared_ptr<const Scenery> firstSceneryOfPlanet(const World& world);

/// The names of those that stand, and of the buildings that wait to.
std::vector<std::string> structureNamesIn(const SimulationState& state);

/// For a `build` or a `remove` that has not been refused. After a removal, all who walk or had no path search
/// again.
void applyStructureInput(const World& world, SimulationState& state, const Input& input,
                         Happenings* happenings);

/// Puts up the buildings in which nobody stands any longer. Whoever's path is cut searches again.
void raiseBuildings(const World& world, SimulationState& state, Happenings* happenings);

} // namespace waywright
