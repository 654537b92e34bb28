#pragma once

#include "widgets/map/scene/drawables.h"

#include <functional>

namespace waywright {

struct MeshFigure;
class SearchSession;
class Surface;

/// Draws the way from a node to one that it opens.
using EdgeDrawer =
    std::function<void(const MeshFigure& from, const MeshFigure& to, const glm::vec4& color, float width)>;

/// A search whose nodes are points: a dot for each that is open or closed, the edge that leads to it, and the
/// path.
void drawGraphSearch(Overlay& overlay, const SearchSession& session, const Surface& surface,
                     const EdgeDrawer& drawEdge);

} // namespace waywright
