#pragma once

#include "core/simulation/sense_context.h"

namespace waywright {

constexpr double usualSightRange = 20;
constexpr double usualHearingRange = 6;

/// Whether `point` is within a field of view of `degrees`, as seen from above.
bool faces(const Walker& viewer, const glm::dvec3& point, double degrees);

/// Whether a place is within `range` and a field of view of `degrees`, with nothing between.
/// Seeing an entity updates where it was last known to be.
bool sees(const SenseContext& context, const Value& place, double range, double degrees);

/// Whether something that blocks sound is between `source` and `listener`.
bool isMuffled(const SenseContext& context, const Value& source, EntityId listener);

/// Whether a sound at `source` that carries `range` reaches `listener`. A wall halves how far it carries.
bool reaches(const SenseContext& context, const Value& source, EntityId listener, double range);

/// Whether an entity is walking within earshot. Hearing it updates where it was last known to be.
bool hears(const SenseContext& context, EntityId entity, double range);

/// How far an actor's steps carry to one who hears them at `range`: a quarter as far if it sneaks.
inline double carryOfSteps(const Actor& walker, double range)
{
    return walker.control.sneaks ? range / 4 : range;
}

/// What is known of `entity`; a new record if nothing yet.
Sighting& sightingOf(std::vector<Sighting>& sightings, EntityId entity);

/// Notes where an entity stands now.
void markSeen(Sighting& sighting, const WorldState& state);

/// Moves an awareness meter for so many ticks, if it has been asked about.
void updateAwareness(const SenseContext& context, Sighting& sighting, int ticks = 1);

} // namespace waywright
