#pragma once

#include "widgets/graph/activity.h"
#include "widgets/graph/diagram.h"

class QPainter;

namespace waywright {

/// What is marked in a diagram, beyond its shapes.
struct DiagramMarks {
    Subject selection;
    std::vector<std::string> chosen;
    std::vector<Subject> faulty;
    std::vector<Subject> breakpoints;
    Activity activity;
    std::optional<std::string> hovered;
    bool showsPorts = true;
    Subject hoveredEdge;

    bool operator==(const DiagramMarks&) const = default;
};

/// Draws what lies in `area`, in the diagram's own coordinates.
void paintDiagram(QPainter& painter, const Diagram& diagram, const DiagramMarks& marks, const QRectF& area);

void paintArrow(QPainter& painter, const QPainterPath& curve, const QPen& pen, double headLength = 10);

} // namespace waywright
