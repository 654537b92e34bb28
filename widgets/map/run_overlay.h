#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

class Document;
class Insights;
class RunController;

/// What a run adds to the map beside its figures: the heat map, cones and hearing; the selected NPC's
/// target, path, trail and lines of sight; what has just happened; and the ghosts of the run before an edit.
Overlay drawRun(const Document& document, const RunController& runs, const Insights& insights,
                const Camera& camera, bool isPlayView);

/// From 0, watched for a moment, to 1, watched longest.
QColor heatColor(double share);

} // namespace waywright
