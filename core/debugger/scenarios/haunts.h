#pragma once

#include "core/simulation/sense_context.h"

namespace waywright {

/// Where the actor could stand in a zone, as near to its middle as can be.
std::optional<glm::dvec3> standingPointIn(const Zone& zone, const SenseContext& context);

/// Whether it has no way to its spawn, and none to the middle of any zone that its spawn is outside of, with
/// the doors as they are.
bool isCutOff(const SenseContext& context);

} // namespace waywright
