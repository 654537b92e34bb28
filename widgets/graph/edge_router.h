#pragma once

#include "widgets/graph/diagram.h"
#include "widgets/graph/graphviz_layout.h"

namespace waywright {

/// Gives each edge, matched with its link by index, a curve and a place for its label. Of a few bends
/// it takes the gentlest that keeps clear of the obstacles and of the labels already placed.
void routeEdges(const std::vector<QRectF>& boxes, const std::vector<Link>& links,
                std::vector<DiagramEdge>& edges, const std::vector<QRectF>& obstacles);

} // namespace waywright
