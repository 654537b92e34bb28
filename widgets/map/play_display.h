#pragma once

#include "widgets/map/attempts.h"
#include "widgets/map/scene/camera.h"

class QPainter;

namespace waywright {

class Surface;

/// The marks of the goals, which go under the NPCs' labels.
void paintPlayGoals(QPainter& painter, const Camera& camera, const Surface& surface, const Run& run,
                    const PlayerStanding& standing);

/// The briefing, the news and the player's condition; or, with an `ending`, that in their place.
void paintPlayDisplay(QPainter& painter, const Camera& camera, const Surface& surface, const Run& run,
                      const PlayerStanding& standing, const Attempt* ending,
                      std::span<const Attempt> earlierEndings);

} // namespace waywright
