#pragma once

#include "core/debugger/player_standing.h"
#include "widgets/map/scene/camera.h"

class QPainter;

namespace waywright {

class RunController;
class Surface;

/// What the play view paints over the map: the goals, the briefing, the player's health and exposure, and
/// how the game has ended.
void paintPlayDisplay(QPainter& painter, const Camera& camera, const Surface& surface,
                      const RunController& runs, const PlayerStanding& standing);

} // namespace waywright
