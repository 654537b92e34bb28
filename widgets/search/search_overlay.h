#pragma once

#include "core/debugger/breakpoints.h"
#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

class QPainter;

namespace waywright {

class SearchSession;
class Surface;

/// The open and closed cells or figures, the current one, this step's moves, and the best path so far; also a
/// rival search, a detour, a dead end and breakpoints.
Overlay drawSearch(const SearchSession& session, const Surface& surface,
                   const std::vector<Breakpoint>& breakpoints = {});

/// The part of that which is for a grid or a navmesh.
void drawSearchOverVoxels(Overlay& overlay, const SearchSession& session, const Surface& surface);

/// Whether cells are large enough on screen for `paintCellDetails` to write in them.
bool showsCellDetails(const SearchSession& session, const Camera& camera);

/// An arrow to its parent in each cell in view, and from closer its f, g and h. Figures get only those.
void paintCellDetails(QPainter& painter, const SearchSession& session, const Camera& camera,
                      const Surface& surface, double ceiling);

} // namespace waywright
