#pragma once

#include "core/level/level.h"
#include "widgets/map/tool.h"

namespace waywright {

// What the mouse finds among a side view's shapes. Vertices are counted through all of a shape's rings.

CellBox cellsOf(const SideShape& shape);
/// Backdrops, and then the rest, so that one in front does not keep the mouse from what an agent meets.
std::vector<const SideShape*> inPickingOrder(std::span<const SideShape> shapes);
/// The one on top at a point, or else one whose edge is within `slack` of it. Null if there is none.
const SideShape* shapeAt(std::span<const SideShape> shapes, const glm::dvec2& point, double slack);

/// Where someone put at a point would be: on the ladder there, on top of the solid or platform that it is in,
/// or on the first one under it. With none, or for one who flies and is in the open, it is the point itself.
glm::dvec2 footingAt(std::span<const SideShape> shapes, const glm::dvec2& point, bool flies);

/// The middle of an edge, from which a new vertex can be pulled.
struct Midpoint {
    glm::dvec2 point{0};
    int after = 0; ///< The vertex at which the edge starts.
};

/// Of the edges that are long enough on screen to have room for one.
std::vector<Midpoint> midpointsOf(const SideShape& shape, double pixelSize);

/// To a multiple of `step`; with 0, to hundredths, so that files do not fill with digits.
glm::dvec2 snappedToGrid(const glm::dvec2& point, double step);
/// The nearest vertex within `reach`.
std::optional<glm::dvec2> vertexNear(std::span<const SideShape> shapes, const glm::dvec2& point,
                                     double reach);
/// The mouse's point, on a vertex that is near it or else on the grid. Shift frees it from both.
glm::dvec2 snappedPointer(std::span<const SideShape> shapes, const ToolInput& input, double step);

} // namespace waywright
