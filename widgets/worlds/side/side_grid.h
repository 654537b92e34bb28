#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

class QPainter;

namespace waywright {

constexpr QRgb skyColor = 0xff1a1f29;
/// In the light theme. It is not white, since paths are, and run through the air.
constexpr QRgb daySkyColor = 0xffc4c8ce;

/// A line for each unit, or for each 5, 10, 50 and so on from farther away.
Overlay drawSideGrid(const Camera& camera);
/// The numbers of the grid's stronger lines, along the top and the left of the view.
void paintRulers(QPainter& painter, const Camera& camera);

} // namespace waywright
