#pragma once

#include "widgets/map/surface.h"

namespace waywright {

std::shared_ptr<const Surface> surfaceOfVoxels(std::shared_ptr<const Level> level);

} // namespace waywright
