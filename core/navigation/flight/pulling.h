#pragma once

#include "core/navigation/flight/free_space.h"

namespace waywright {

/// A shorter line between the same ends, with few bends. Both lines are clear.
std::vector<glm::dvec3> pulledStraight(const std::vector<glm::dvec3>& line, const FreeSpace& space);

} // namespace waywright
