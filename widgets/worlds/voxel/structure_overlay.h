#pragma once

#include "core/level/level.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

/// The border of every chunk, and the octree's boxes that lie open to the air near `centre`, coloured by
/// size.
void drawStructure(Overlay& overlay, const Level& level, const glm::dvec3& centre, int sliceTop);

} // namespace waywright
