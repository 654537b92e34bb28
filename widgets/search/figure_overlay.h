#pragma once

#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"
#include "widgets/search/searched.h"

class QPainter;

namespace waywright {

class Surface;
class VoxelMap;

// A search over the navmesh, whose nodes are polygons, intervals and points.

/// What to frame for a node of any search.
CellBox cellsRound(const Shape& shape);

/// The open and closed ones.
void drawFigures(Overlay& overlay, const TraceCursor& cursor);
void drawRivalFigures(Overlay& overlay, const TraceCursor& cursor);

/// One that stands out. An interval gets the sides of its cone, and its root.
void stressFigure(Overlay& overlay, const MeshFigure& figure, QRgb color, bool isFilled);

/// The best way to a node so far; to the goal, the search's result.
void drawWayToFigure(Overlay& overlay, const VoxelMap& voxels, const Searched& searched, TraceIndex node,
                     const glm::vec4& color, float width);

/// The f, g and h of as many as have room, `selected` and the current one first.
void paintFigureScores(QPainter& painter, const TraceCursor& cursor, TraceIndex selected,
                       const Camera& camera, const Surface& surface, double ceiling);

} // namespace waywright
