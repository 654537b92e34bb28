#pragma once

#include "widgets/graph/diagram.h"
#include "widgets/graph/graphviz_layout.h"

namespace waywright {

/// Gives each edge, matched with its link by index, a curve of straight runs that goes round the obstacles,
/// and a place for its label that covers no obstacle and no other label. `drawn` are the edges that are there
/// already.
void routeEdges(const std::vector<QRectF>& boxes, const std::vector<Link>& links,
                std::vector<DiagramEdge>& edges, const std::vector<QRectF>& obstacles,
                std::span<const DiagramEdge> drawn = {});

} // namespace waywright
