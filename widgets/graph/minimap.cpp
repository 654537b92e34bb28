#include "widgets/graph/minimap.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {

Minimap::Minimap(const Diagram& diagram, const QSize& canvas, const QRectF& view)
    : m_diagram(diagram), m_view(view)
{
    if (diagram.bounds.isEmpty() || view.contains(diagram.bounds))
        return;
    m_frame = QRectF(canvas.width() - 148, canvas.height() - 108, 140, 100);
    const double scale = std::min((m_frame.width() - 12) / diagram.bounds.width(),
                                  (m_frame.height() - 12) / diagram.bounds.height());
    const QPointF offset = m_frame.center() - diagram.bounds.center() * scale;
    m_toPixels.translate(offset.x(), offset.y()).scale(scale, scale);
}

void Minimap::paint(QPainter& painter) const
{
    if (m_frame.isNull())
        return;
    const Theme& theme = currentTheme();
    painter.setPen(theme.border);
    painter.setBrush(theme.window);
    painter.drawRoundedRect(m_frame, 4, 4);
    for (const DiagramNode& node : m_diagram.nodes)
        painter.fillRect(m_toPixels.mapRect(node.rect), node.hasSubstates ? theme.border : theme.quiet);
    painter.setPen(theme.accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(m_toPixels.mapRect(m_view) & m_frame);
}

} // namespace waywright
