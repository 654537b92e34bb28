#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

// A machine reads a team's variable from a slot of its own, like any other. It is given the team's values
// before its turn, and all are again once a tick is over.

namespace waywright {

void takeTeamVariables(const LoadedLevel& loaded, WorldState& state, EntityId id);
void spreadTeamVariables(const LoadedLevel& loaded, WorldState& state);

/// Sets any variable from outside its machine.
void assignVariable(const LoadedLevel& loaded, WorldState& state, EntityId id,
                    const CompiledVariable& variable, const Value& value);

/// Tells an actor's team whom it has just seen or heard.
void reportSightings(const LoadedLevel& loaded, WorldState& state, EntityId id);

} // namespace waywright
