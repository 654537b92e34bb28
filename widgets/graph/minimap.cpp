#include "widgets/graph/minimap.h"

#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {

Minimap::Minimap(const Diagram& diagram, const QSize& canvas, const QRectF& view,
                 std::vector<const DiagramNode*> active)
    : m_diagram(diagram), m_view(view), m_active(std::move(active))
{
    if (diagram.bounds.isEmpty() || view.contains(diagram.bounds))
        return;
    const double zoom = canvas.width() / view.width();
    for (const QPointF& corner : {QPointF(canvas.width() - 148, canvas.height() - 108),
                                  QPointF(8, canvas.height() - 108), QPointF(canvas.width() - 148, 8)}) {
        const QRectF covered(view.topLeft() + corner / zoom, QSizeF(140, 100) / zoom);
        if (m_frame.isNull() && std::ranges::none_of(m_active, [&](const DiagramNode* node) {
                return node->rect.intersects(covered);
            }))
            m_frame = {corner, QSizeF(140, 100)};
    }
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
        painter.fillRect(m_toPixels.mapRect(node.rect), std::ranges::count(m_active, &node) > 0
                                                            ? QColor(activeColor)
                                                        : node.hasSubstates ? theme.border
                                                                            : theme.quiet);
    painter.setPen(theme.accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(m_toPixels.mapRect(m_view) & m_frame);
}

} // namespace waywright
