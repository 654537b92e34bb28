#include "core/behavior/state_path.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {

std::vector<const DiagramNode*> GraphCanvas::activeNodes() const
{
    std::vector<const DiagramNode*> nodes;
    for (std::string path : m_marks.activity.leaves) {
        while (!path.empty() && m_editor.diagram().findNode(path) == nullptr)
            path = parentPath(path);
        if (!path.empty())
            nodes.push_back(m_editor.diagram().findNode(path));
    }
    return nodes;
}

void GraphCanvas::setActivity(Activity activity)
{
    if (activity == m_marks.activity)
        return;
    const std::vector<std::string> before = std::exchange(m_marks.activity, std::move(activity)).leaves;
    const std::vector<std::string>& leaves = m_marks.activity.leaves;
    const auto entered = std::ranges::find_if(
        leaves, [&](const std::string& leaf) { return std::ranges::count(before, leaf) == 0; });
    if (entered != leaves.end() && !m_drag)
        followActivity(*entered);
    else if (leaves.empty() && m_keepsFitted)
        fit();
    update();
}

void GraphCanvas::followActivity(const std::string& first)
{
    constexpr double legible = 0.8;
    constexpr double margin = 50;
    std::vector<const DiagramNode*> nodes = activeNodes();
    if (nodes.empty())
        return;
    std::ranges::stable_partition(nodes,
                                  [&](const DiagramNode* node) { return isWithin(first, node->path); });
    const bool zoomsIn = m_zoom < legible;
    m_zoom = std::max(m_zoom, legible);
    const QSizeF room = view().size();
    QRectF wanted;
    for (const DiagramNode* node : nodes) {
        const QRectF more = wanted | node->rect.adjusted(-margin, -margin, margin, margin);
        if (wanted.isNull() || (more.width() <= room.width() && more.height() <= room.height()))
            wanted = more;
    }
    if (!zoomsIn && view().contains(wanted))
        return;
    // No more of the empty canvas than it must show.
    const QRectF all = m_editor.diagram().bounds.adjusted(-20, -20, 20, 20);
    const auto middleAlong = [](double middle, double low, double high, double length) {
        return high - low <= length ? (low + high) / 2
                                    : std::clamp(middle, low + length / 2, high - length / 2);
    };
    m_pan = QRectF(rect()).center() -
            QPointF(middleAlong(wanted.center().x(), all.left(), all.right(), room.width()),
                    middleAlong(wanted.center().y(), all.top(), all.bottom(), room.height())) *
                m_zoom;
}

void GraphCanvas::paintActiveOutOfView(QPainter& painter) const
{
    QPointF corner(8, 8);
    painter.setFont(diagram_style::textFont());
    for (const DiagramNode* node : activeNodes()) {
        if (view().contains(node->rect.center()))
            continue;
        const QString text = "also in " + node->title;
        const QRectF chip(corner, QSizeF(painter.fontMetrics().horizontalAdvance(text) + 16, 22));
        painter.setPen(QPen(QColor(activeColor), 2));
        painter.setBrush(node->color);
        painter.drawRoundedRect(chip, 5, 5);
        painter.setPen(QColor(0x12141c));
        painter.drawText(chip, Qt::AlignCenter, text);
        corner.ry() += 28;
    }
}

} // namespace waywright
