#pragma once

#include "widgets/map/surface.h"

namespace waywright {

/// The level must be a side view.
std::shared_ptr<const Surface> surfaceOfSideView(std::shared_ptr<const Level> level);

} // namespace waywright
