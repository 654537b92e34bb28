#pragma once

#include "core/simulation/outlook.h"

namespace waywright {

constexpr double usualSightRange = 20;
constexpr double usualHearingRange = 6;

/// Whether `point` is within a field of view of `degrees`, as seen from above.
bool faces(const Walker& viewer, const glm::dvec3& point, double degrees);

/// Whether a place is within `range` and a field of view of `degrees`, with nothing between.
/// Seeing an entity updates where it was last known to be.
bool sees(const Outlook& outlook, const Value& place, double range, double degrees);

/// Whether a sound at `source` that carries `range` reaches `listener`. A wall halves how far it carries.
bool reaches(const Outlook& outlook, const Value& source, EntityId listener, double range);

/// Whether an entity is walking within earshot. Hearing it updates where it was last known to be.
bool hears(const Outlook& outlook, EntityId entity, double range);

/// How far an actor's steps carry to one who hears them at `range`: a quarter as far if it sneaks.
inline double carryOfSteps(const Actor& walker, double range)
{
    return walker.sneaks ? range / 4 : range;
}

/// What is known of `entity`; a new record if nothing yet.
Sighting& sightingOf(std::vector<Sighting>& sightings, EntityId entity);

/// Moves an awareness meter for one tick, if it has been asked about.
void updateAwareness(const Outlook& outlook, Sighting& sighting);

} // namespace waywright
