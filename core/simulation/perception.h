#pragma once

#include "core/simulation/turn.h"

namespace waywright {

/// Whether a place is within `range` and a field of view of `degrees`, with no voxel between.
/// Seeing an entity updates where it was last known to be.
bool sees(const Turn& turn, const Value& place, double range, double degrees);

/// Whether a sound at `source` that carries `range` reaches `listener`. A wall halves how far it carries.
bool reaches(const Turn& turn, const Value& source, EntityId listener, double range);

/// What `viewer` knows of `entity`; a new record if nothing yet.
Sighting& sightingOf(Actor& viewer, EntityId entity);

/// Moves, for one tick, each awareness meter that the actor's behavior has asked about.
void updateAwareness(const Turn& turn);

} // namespace waywright
