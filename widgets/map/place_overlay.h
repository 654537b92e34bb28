#pragma once

#include "core/base/problem.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

class Run;
class Surface;

constexpr QRgb placeColor = 0xff5fe0c0;

/// The level's places. During a run, with who holds each and who waits for it.
void drawPlaces(Overlay& overlay, const Surface& surface, const Run* run, const Subject& selection);

} // namespace waywright
