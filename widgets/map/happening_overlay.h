#pragma once

#include "widgets/map/scene/drawables.h"

namespace waywright {

class Run;
class Surface;

/// What has just happened in a run: hits, noises, and the lines that NPCs have logged. The play view has a
/// place of its own for the lines of the player's allies.
void drawHappenings(Overlay& overlay, const Surface& surface, const Run& run, bool isPlayView);

} // namespace waywright
