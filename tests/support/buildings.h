#pragma once

#include "core/debugger/run.h"

#include <string>
#include <vector>

namespace waywright {

/// Boxes as an OBJ file, in the material `brick` of `paints.mtl`.
std::string objOfBoxes(const std::vector<Obb>& boxes);

/// Square, with storeys of 3 m and a roof, in rooms of 10 m with doors of 0.9. The room at the origin has the
/// stairs. Each floor's top is at a multiple of 3.
std::vector<Obb> officeBlock(int roomsAlong, int storeys);

/// A run of an imported level, whose one NPC has the level's agent and walks once between two points.
Run walkThrough(Level level, const glm::dvec3& from, const glm::dvec3& to);

} // namespace waywright
