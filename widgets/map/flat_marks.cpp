#include "widgets/map/flat_marks.h"

#include "core/base/text.h"
#include "widgets/map/run_overlay.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {
namespace {

constexpr int cardMargin = 8;
constexpr int cardLine = 15;
constexpr QRgb cardText = 0xffdfe2e8;

} // namespace

void beginCard(QPainter& painter, const QRect& card)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(18, 20, 26, 225));
    painter.drawRoundedRect(card, 5, 5);
    painter.setPen(cardText);
}

void useCardFont(QPainter& painter, bool isBold, int pixels)
{
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setBold(isBold);
    painter.setFont(font);
}

void paintCellHistory(QPainter& painter, const QSize& view, const glm::dvec3& cell,
                      const std::vector<CellNote>& notes, std::size_t step, bool isAtTop)
{
    constexpr std::array colors{search_colors::open, search_colors::current, search_colors::closed,
                                search_colors::rejected};
    constexpr int indent = 20;
    useCardFont(painter, false);
    QStringList lines;
    int width = 140;
    for (const CellNote& note : notes) {
        lines.append(QString("Step %L1: %2").arg(note.step).arg(qt(note.text)));
        width = std::max(width, painter.fontMetrics().horizontalAdvance(lines.last()));
    }
    width = std::min(width + indent + cardMargin, view.width() - 2 * cardMargin);
    const int height = static_cast<int>(lines.size() + 1) * cardLine + 10;
    const QRect card(view.width() - cardMargin - width,
                     isAtTop ? cardMargin : view.height() - cardMargin - height, width, height);
    beginCard(painter, card);
    for (int row = 0; row < lines.size(); ++row) {
        const int baseline = card.top() + (row + 2) * cardLine + 1;
        painter.setOpacity(notes[row].step <= step ? 1 : 0.5);
        painter.fillRect(card.left() + cardMargin, baseline - 8, 7, 7,
                         QColor(colors[static_cast<std::size_t>(notes[row].kind)]));
        painter.drawText(card.left() + indent, baseline,
                         painter.fontMetrics().elidedText(lines[row], Qt::ElideMiddle, width - indent - 4));
    }
    painter.setOpacity(1);
    useCardFont(painter, true);
    painter.drawText(card.left() + cardMargin, card.top() + cardLine + 1, "Cell " + qt(formatPoint(cell)));
}

void paintLegend(QPainter& painter, const QSize& view, const Legend& legend)
{
    constexpr int swatch = 18;
    if (legend.rows.empty())
        return;
    useCardFont(painter, true);
    int width = painter.fontMetrics().horizontalAdvance(legend.title);
    for (const auto& [color, name] : legend.rows)
        width = std::max(width, swatch + painter.fontMetrics().horizontalAdvance(name));
    QRect card(0, 0, width + 2 * cardMargin, static_cast<int>(legend.rows.size() + 1) * cardLine + 10);
    card.moveTopRight({view.width() - cardMargin, 2 * cardMargin});
    beginCard(painter, card);
    QPoint pen = card.topLeft() + QPoint(cardMargin, cardLine + 1);
    painter.drawText(pen, legend.title);
    useCardFont(painter, false);
    for (const auto& [color, name] : legend.rows) {
        pen.ry() += cardLine;
        painter.fillRect(pen.x(), pen.y() - 5, swatch - 6, 3, QColor(color));
        painter.drawText(pen + QPoint(swatch, 0), name);
    }
}

void paintHandles(QPainter& painter, const std::vector<Handle>& handles)
{
    for (const Handle& handle : handles) {
        const QPointF knob = handle.pixels.front();
        painter.setPen(QPen(QColor(handle.color), 2));
        painter.drawPolyline(handle.pixels.mid(handle.kind == Handle::Kind::Turn ? 1 : 0));
        painter.setPen(QPen(QColor(0x12141c), 1.2));
        painter.setBrush(QColor(handle.color));
        if (handle.kind == Handle::Kind::Scale) {
            painter.drawRect(QRectF(knob - QPointF(4, 4), QSizeF(8, 8)));
        } else if (handle.kind == Handle::Kind::Turn) {
            painter.drawEllipse(knob, 5, 5);
        } else {
            const QLineF stem = QLineF(handle.pixels.back(), knob).unitVector();
            const QPointF along(stem.dx() * 8, stem.dy() * 8);
            const QPointF across(along.y() * 0.8, along.x() * -0.8);
            painter.drawPolygon(
                QPolygonF({knob + along, knob - along * 0.7 + across, knob - along * 0.7 - across}));
        }
    }
}

void paintHeatLegend(QPainter& painter, const QSize& view, double longestSeconds,
                     std::optional<double> pointedAt)
{
    const QRect card(cardMargin, view.height() - cardMargin - 56, 210, 56);
    const QRect inside = card.adjusted(cardMargin, 4, -cardMargin, -4);
    beginCard(painter, card);
    useCardFont(painter, true);
    const QString here = pointedAt == 0.0
                             ? "Never watched here"
                             : qt("Watched here for " + formatRounded(pointedAt.value_or(0), 1) + " s");
    painter.drawText(inside, Qt::AlignTop, pointedAt ? here : "Watched in this run");
    for (int x = 0; x < inside.width(); ++x)
        painter.fillRect(inside.left() + x, inside.center().y() - 4, 1, 10,
                         heatColor(static_cast<double>(x) / inside.width()));
    useCardFont(painter, false);
    painter.drawText(inside, Qt::AlignBottom, "briefly");
    painter.drawText(inside, Qt::AlignBottom | Qt::AlignHCenter,
                     qt(formatRounded(longestSeconds / 4, 1) + " s"));
    painter.drawText(inside, Qt::AlignBottom | Qt::AlignRight, qt(formatRounded(longestSeconds, 1) + " s"));
}

} // namespace waywright
