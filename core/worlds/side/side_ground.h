#pragma once

#include "core/level/level.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// Later shapes are drawn on top.
AnyGround sideGround(std::vector<SideShape> shapes = {});

bool isSideView(const Level& level);

/// Empty for a level of another kind.
const std::vector<SideShape>& shapesIn(const Level& level);

/// The level must be a side view.
std::vector<SideShape>& shapesToEdit(Level& level);

} // namespace waywright
