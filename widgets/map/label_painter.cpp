#include "widgets/map/label_painter.h"
#include "widgets/map/marks.h"

#include <QPainter>

namespace waywright {
namespace {

constexpr int labelPadding = 5;
constexpr int heightOfText = 17;
constexpr int widthOfSwatch = 9;
/// Beyond these a crowd's labels hide the crowd.
constexpr std::size_t mostLabels = 120;

} // namespace

LabelPainter::LabelPainter(const Camera& camera, const QFont& font)
    : m_camera(camera), m_font(font), m_boldFont(font)
{
    m_font.setPixelSize(11);
    m_boldFont.setPixelSize(11);
    m_boldFont.setBold(true);
}

void LabelPainter::keepOffFiguresOf(const std::vector<Label>& labels)
{
    for (const Label& label : labels) {
        const auto head = label.foot ? m_camera.pixelOf(label.anchor) : std::nullopt;
        const auto foot = head ? m_camera.pixelOf(*label.foot) : std::nullopt;
        if (!foot || m_figures.size() == 4 * mostLabels)
            continue;
        const double halfWidth =
            0.22 * glm::distance(label.anchor, *label.foot) / m_camera.pixelSizeAt(*label.foot);
        m_figures.push_back(QRectF(QPointF(head->x, head->y), QPointF(foot->x, foot->y))
                                .normalized()
                                .adjusted(-halfWidth, 0, halfWidth, 2)
                                .toRect());
    }
}

QSize LabelPainter::sizeOf(const Label& label) const
{
    int width = QFontMetrics(m_boldFont).horizontalAdvance(label.text) + 2 * labelPadding +
                static_cast<int>(label.states.size()) * widthOfSwatch;
    if (!label.detail.isEmpty())
        width += QFontMetrics(m_font).horizontalAdvance(label.detail) + labelPadding;
    return {width, heightOfText + (label.meter > 0 ? 5 : 0)};
}

void LabelPainter::add(const std::vector<Label>& labels)
{
    const QRectF view(0, 0, m_camera.viewport.x, m_camera.viewport.y);
    for (const Label& label : labels) {
        const auto pixel = m_camera.pixelOf(label.anchor);
        if (!pixel || !view.contains(pixel->x, pixel->y) || m_placed.size() == mostLabels)
            continue;
        const QSize size = sizeOf(label);
        const QRect above(QPoint(qRound(pixel->x) - size.width() / 2, qRound(pixel->y) - size.height() - 4),
                          size);
        const int up = -size.height() - 1;
        const int aside = size.width() / 2 + 14;
        const double feet = m_camera.pixelOf(label.foot.value_or(label.anchor)).value_or(*pixel).y;
        const int below = qRound(std::max(feet, pixel->y)) + 12 - above.top();
        // In line with what it names if it can be, or it would seem to name the next in a row.
        for (const QPoint& shift :
             {QPoint(), QPoint(0, up), QPoint(0, below), QPoint(0, 2 * up), QPoint(0, below - up),
              QPoint(aside, -up), QPoint(-aside, -up), QPoint(0, 3 * up)}) {
            QRect box = above.translated(shift);
            box.moveLeft(std::max(std::min(box.left(), static_cast<int>(view.width()) - size.width()), 0));
            const auto meets = [&](const QRect& other) { return other.intersects(box); };
            if (std::ranges::none_of(m_placed, meets, &decltype(m_placed)::value_type::first) &&
                std::ranges::none_of(m_figures, meets)) {
                m_placed.emplace_back(box, label);
                break;
            }
        }
    }
}

void LabelPainter::paint(QPainter& painter) const
{
    // One that had to move is tied to what it names.
    for (const auto& [box, label] : m_placed) {
        const glm::dvec2 pixel = m_camera.pixelOf(label.anchor).value_or(glm::dvec2(0));
        const QLineF tie({pixel.x, pixel.y}, {std::clamp<double>(pixel.x, box.left(), box.right()),
                                              std::clamp<double>(pixel.y, box.top(), box.bottom())});
        painter.setPen(label.color);
        if (tie.length() > 10)
            painter.drawLine(tie);
    }
    for (const auto& [box, label] : m_placed) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(18, 20, 26, 210));
        painter.drawRoundedRect(box, 4, 4);
        const QRect inside(box.left() + labelPadding, box.top(), box.width() - 2 * labelPadding,
                           heightOfText);
        int left = inside.left() + QFontMetrics(m_boldFont).horizontalAdvance(label.text) + 4;
        for (const QColor& state : label.states)
            painter.fillRect(
                QRect(std::exchange(left, left + widthOfSwatch), inside.top() + 4, widthOfSwatch - 2, 9),
                state);
        if (label.meter > 0) {
            painter.fillRect(QRect(inside.left(), inside.bottom(), inside.width(), 3), QColor(0x555b68));
            painter.fillRect(QRectF(inside.left(), inside.bottom(), inside.width() * *label.meter, 3),
                             colorOfAlertness(*label.meter));
        }
        painter.setFont(m_boldFont);
        painter.setPen(label.color.lighter(125));
        painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, label.text);
        painter.setFont(m_font);
        painter.setPen(QColor(0xdfe2e8));
        painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, label.detail);
    }
}

} // namespace waywright
