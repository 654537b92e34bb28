#pragma once

#include "core/geometry/triangulation.h"
#include "core/navigation/navmesh/borders.h"

namespace waywright {

/// Covers a sheet, whose borders all run along the axes, with the largest rectangle that still fits, again
/// and again. Gives their sides.
std::vector<Triangulation::Segment> sidesOfLargestRectangles(std::span<const Border> borders);

} // namespace waywright
