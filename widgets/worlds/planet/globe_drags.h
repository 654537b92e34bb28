#pragma once

#include "widgets/document/document.h"
#include "widgets/map/tool.h"

namespace waywright {

/// Moves, turns or resizes the structure or the zone under the mouse, and selects it. Null if there is none.
std::unique_ptr<Drag> grabOnGlobe(Document& document, const ToolInput& input);

std::unique_ptr<Drag> turnBuilding(Document& document, const Subject& building, const UndoStep& step);

/// Drags out a new zone from its centre.
std::unique_ptr<Drag> drawZoneOnGlobe(Document& document, const ToolInput& input);

/// Where a point of a wall or a road goes: onto a point of one of its kind that is near the mouse, or else
/// onto a stretch of a road. The mouse must be on the planet. Points at `except` and their stretches do not
/// count.
glm::dvec2 snappedPoint(const Level& level, Structure::Kind kind, const ToolInput& input,
                        const std::optional<glm::dvec2>& except = {});

/// Roads join only at their points, so each that passes through a new point of a road is given it too.
void joinRoadsAt(Level& level, Structure::Kind kind, const glm::dvec2& point);

} // namespace waywright
