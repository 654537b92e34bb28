#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Takes hold of a vertex or a midpoint of the selected shape, or of the shape under the mouse, and selects
/// it. Null if there is none. A backdrop moves only once it is selected, so that a rectangle can be dragged
/// over it.
std::unique_ptr<Drag> grabShape(Document& document, const ToolInput& input, double snap);
/// The selected shape's outline, vertices and midpoints.
void drawShapeHandles(Overlay& overlay, const Document& document, const Camera& camera);

/// Drags out a new zone from one corner.
std::unique_ptr<Drag> drawZoneInSideView(Document& document, const ToolInput& input);
/// An outline with its width and height.
void previewRectangle(Overlay& overlay, const glm::dvec2& low, const glm::dvec2& high, const QColor& color);

} // namespace waywright
