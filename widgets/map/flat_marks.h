#pragma once

#include "core/search/explanations.h"
#include "widgets/map/tool.h"

#include <QSize>

class QPainter;

namespace waywright {

// What is painted flat over the map.

/// Paints a dark plate, and takes a pen for the text on it.
void beginCard(QPainter& painter, const QRect& card);
void useCardFont(QPainter& painter, bool isBold, int pixels = 11);

/// What a search has done with a cell up to `step`, and more faintly what it will do.
void paintCellHistory(QPainter& painter, const QSize& view, const glm::dvec3& cell,
                      const std::vector<CellNote>& notes, std::size_t step, bool isAtTop);

/// In the top right corner, under the ruler.
void paintLegend(QPainter& painter, const QSize& view, const Legend& legend);

void paintHandles(QPainter& painter, const std::vector<Handle>& handles);

void paintHeatLegend(QPainter& painter, const QSize& view, double longestSeconds,
                     std::optional<double> pointedAt);

} // namespace waywright
