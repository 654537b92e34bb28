#pragma once

#include "widgets/graph/diagram.h"

#include <QTransform>

class QPainter;

namespace waywright {

/// The whole diagram in a corner of the canvas, while part of it is out of view.
class Minimap {
public:
    /// `view` is what the canvas shows, in the diagram's coordinates. It takes a corner in which it covers
    /// none of `active`.
    Minimap(const Diagram& diagram, const QSize& canvas, const QRectF& view,
            std::vector<const DiagramNode*> active);

    [[nodiscard]] bool contains(const QPointF& pixel) const { return m_frame.contains(pixel); }
    [[nodiscard]] QPointF pointAt(const QPointF& pixel) const { return m_toPixels.inverted().map(pixel); }
    void paint(QPainter& painter) const;

private:
    const Diagram& m_diagram;
    QRectF m_view;
    std::vector<const DiagramNode*> m_active;
    QRectF m_frame; ///< Null while it is not needed.
    QTransform m_toPixels;
};

} // namespace waywright
