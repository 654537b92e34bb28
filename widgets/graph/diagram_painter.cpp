#include "widgets/graph/diagram_painter.h"

#include "core/behavior/state_path.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {
namespace {

QColor blended(const QColor& base, const QColor& tint, float share)
{
    const auto mix = [&](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

bool isAbout(const Subject& subject, const DiagramEdge& edge)
{
    return subject.kind == Subject::Kind::Transition && subject.index == edge.index &&
           subject.name == edge.source;
}

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const DiagramMarks& marks)
        : m_painter(painter), m_marks(marks), m_showsText(painter.transform().m11() > 0.3)
    {
    }

    void paintNode(const DiagramNode& node) const
    {
        const bool isState = node.kind == DiagramNode::Kind::State;
        const bool isActive =
            isState && std::ranges::any_of(m_marks.activity.leaves, [&](const std::string& leaf) {
                return isWithin(leaf, node.path);
            });
        const bool isSelected = std::ranges::count(m_marks.chosen, node.path) > 0;
        const bool isFaulty = node.kind == DiagramNode::Kind::Missing ||
                              std::ranges::any_of(m_marks.faulty, [&](const Subject& subject) {
                                  return isInState(subject) && subject.name == node.path;
                              });
        QColor fill = isState ? blended(m_theme.raised, node.color, 0.1F) : m_theme.window;
        if (node.hasSubstates)
            fill = blended(m_theme.canvas, m_theme.raised, 0.45F);
        if (isActive)
            fill = blended(fill, activeColor, node.hasSubstates ? 0.04F : 0.3F);
        QPen border(m_theme.faint, 1.2, isState && !node.isRegion ? Qt::SolidLine : Qt::DashLine);
        if (isSelected || isActive || isFaulty)
            border = QPen(isSelected ? m_theme.accent
                          : isFaulty ? m_theme.error
                                     : QColor(activeColor),
                          2.2, border.style());
        const double radius = node.kind == DiagramNode::Kind::Previous ? node.rect.height() / 2 : 7;
        m_painter.setPen(border);
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(node.rect, radius, radius);
        if (isState && !node.hasSubstates)
            paintTitleBand(node, isActive);
        if (std::ranges::any_of(m_marks.breakpoints, [&](const Subject& subject) {
                return subject.kind == Subject::Kind::State && subject.name == node.path;
            }))
            paintBreakpoint(node.rect.topLeft() + QPointF(2, 2));
        if (!m_showsText)
            return;
        paintStep(node);
        paintScore(node);
        paintText(node, isFaulty);
        paintOrnaments(node);
    }

    void paintNote(const DiagramNote& note) const
    {
        m_painter.fillRect(note.rect, QColor(0xf2e3a0));
        m_painter.setFont(m_textFont);
        m_painter.setPen(QColor(0x33301f));
        for (int line = 0; m_showsText && line < note.lines.size(); ++line)
            m_painter.drawText(note.rect.topLeft() +
                                   QPointF(diagram_style::padding,
                                           diagram_style::padding + 12 + line * diagram_style::lineHeight),
                               note.lines[line]);
    }

    void paintCurve(const DiagramEdge& edge) const
    {
        const QColor color = stressOf(edge).value_or(edge.isInherited ? m_theme.faint : m_theme.quiet);
        const QPen pen(color, stressOf(edge) ? 2.2 : 1.3,
                       edge.source.empty() && m_showsText ? Qt::DashLine : Qt::SolidLine);
        if (m_showsText)
            paintArrow(m_painter, edge.curve, pen);
        else
            m_painter.strokePath(edge.curve, QPen(color, 0));
    }

    void paintLabel(const DiagramEdge& edge) const
    {
        if (!m_showsText)
            return;
        if (edge.tether) {
            m_painter.setPen(QPen(m_theme.quiet, 1, Qt::DotLine));
            m_painter.drawLine(*edge.tether, edge.labelRect.center());
        }
        m_painter.setPen(stressOf(edge).value_or(m_theme.border));
        m_painter.setBrush(m_theme.window);
        m_painter.drawRoundedRect(edge.labelRect, 5, 5);
        m_painter.setFont(m_textFont);
        QRectF text = edge.labelRect;
        if (edge.priority > 0) {
            m_painter.setPen(m_theme.accent);
            m_painter.drawText(QRectF(text.x() + 3, text.y(), diagram_style::badgeWidth, text.height()),
                               Qt::AlignCenter, QString::number(edge.priority));
            text.adjust(diagram_style::badgeWidth, 0, 0, 0);
        }
        m_painter.setPen(edge.isInherited ? m_theme.quiet : m_theme.text);
        m_painter.drawText(text, Qt::AlignCenter | Qt::TextDontClip, edge.label);
        if (std::ranges::any_of(m_marks.breakpoints,
                                [&](const Subject& subject) { return isAbout(subject, edge); }))
            paintBreakpoint(edge.labelRect.topLeft());
    }

private:
    static bool isInState(const Subject& subject) { return subject.kind >= Subject::Kind::State; }

    [[nodiscard]] std::optional<QColor> stressOf(const DiagramEdge& edge) const
    {
        if (isAbout(m_marks.selection, edge))
            return m_theme.accent;
        if (std::ranges::any_of(m_marks.faulty,
                                [&](const Subject& subject) { return isAbout(subject, edge); }))
            return m_theme.error;
        if (isAbout(m_marks.activity.lastTaken, edge))
            return activeColor;
        return isAbout(m_marks.hoveredEdge, edge) || m_marks.hovered == edge.source
                   ? std::optional(m_theme.text)
                   : std::nullopt;
    }

    /// In the state's own colour, which it has in the timeline and on the map too.
    void paintTitleBand(const DiagramNode& node, bool isActive) const
    {
        const double inset = isActive ? 2.5 : 1;
        const QRectF inside = node.rect.adjusted(inset, inset, -inset, -inset);
        m_painter.save();
        m_painter.setClipRect(QRectF(
            node.rect.topLeft(),
            QSizeF(node.rect.width(), node.lines.isEmpty() ? node.head : diagram_style::titleHeight - 1)));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(node.color);
        m_painter.drawRoundedRect(inside, 6, 6);
        m_painter.restore();
    }

    [[nodiscard]] QColor inkOnTitleOf(const DiagramNode& node) const
    {
        if (node.kind != DiagramNode::Kind::State || node.hasSubstates)
            return m_theme.text;
        return inkOver(node.color);
    }

    /// On its border, so that an heir's states are as large as its parent's.
    void paintTag(const DiagramNode& node) const
    {
        if (node.tag.isEmpty())
            return;
        QFont font = m_textFont;
        font.setPixelSize(10);
        const double width = QFontMetricsF(font).horizontalAdvance(node.tag) + 10;
        const QRectF badge(node.rect.right() - width - 8, node.rect.top() - 9, width, 14);
        m_painter.setPen(m_theme.border);
        m_painter.setBrush(m_theme.window);
        m_painter.drawRoundedRect(badge, 7, 7);
        m_painter.setFont(font);
        m_painter.setPen(node.tag == DiagramOptions::inheritedTag ? m_theme.quiet : m_theme.accent);
        m_painter.drawText(badge, Qt::AlignCenter | Qt::TextDontClip, node.tag);
    }

    void paintBreakpoint(const QPointF& at) const
    {
        m_painter.setPen(QPen(m_theme.canvas, 1.5));
        m_painter.setBrush(QColor(breakpointColor));
        m_painter.drawEllipse(at, 7, 7);
    }

    void paintStep(const DiagramNode& node) const
    {
        const auto found = m_marks.activity.steps.find(node.path);
        if (found == m_marks.activity.steps.end() || found->second.step >= node.stepCount)
            return;
        const auto [step, hasFailed] = found->second;
        // Solid, since a tint of red on an active state's amber reads as amber.
        QColor light = hasFailed ? blended(m_theme.window, QColor(Qt::red), 0.55F) : QColor(activeColor);
        m_painter.setPen(QPen(hasFailed ? m_theme.error : light, 1));
        light.setAlpha(hasFailed ? 255 : 90);
        m_painter.setBrush(light);
        m_painter.drawRoundedRect(
            node.rectOfLine(node.firstStepLine + std::min(step, node.stepLines - 1)).adjusted(-4, 0, 4, 0), 3,
            3);
    }

    void paintScore(const DiagramNode& node) const
    {
        const auto found = m_marks.activity.scores.find(node.path);
        if (found == m_marks.activity.scores.end() || node.scoreLine < 0)
            return;
        const QRectF line = node.rectOfLine(node.scoreLine);
        const QRectF track = line.adjusted(-4, 0, 4, 0);
        m_painter.fillRect(track, m_theme.canvas);
        m_painter.fillRect(
            QRectF(track.topLeft(), QSizeF(track.width() * found->second.share, track.height())),
            blended(m_theme.canvas, m_theme.accent, 0.5F));
        m_painter.setFont(m_textFont);
        m_painter.setPen(m_theme.text);
        m_painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                           QString::number(found->second.value, 'g', 3));
    }

    void paintText(const DiagramNode& node, bool isFaulty) const
    {
        using namespace diagram_style;
        const bool isPrevious = node.kind == DiagramNode::Kind::Previous;
        const QRectF row(node.rect.x() + padding + (isPrevious ? 20 : 0),
                         node.rect.y() + (isPrevious ? 0 : 2), node.rect.width(), titleHeight);
        m_painter.setFont(isPrevious ? m_textFont : m_titleFont);
        m_painter.setPen(isFaulty && inkOnTitleOf(node) == m_theme.text ? m_theme.error : inkOnTitleOf(node));
        m_painter.drawText(row, Qt::AlignVCenter, node.title);
        paintTag(node);
        m_painter.setFont(m_textFont);
        const bool isLive =
            m_marks.activity.steps.contains(node.path) || m_marks.activity.scores.contains(node.path);
        for (int line = 0; line < node.lines.size(); ++line) {
            m_painter.setPen(node.lines.size() - line <= node.noteLines
                                 ? blended(m_theme.text, activeColor, 0.35F)
                                 : blended(m_theme.quiet, m_theme.text, isLive ? 0.9F : 0.3F));
            m_painter.drawText(node.rectOfLine(line), Qt::AlignVCenter | Qt::TextDontClip, node.lines[line]);
        }
    }

    void paintOrnaments(const DiagramNode& node) const
    {
        const QPointF titleRight = node.port();
        const QPointF titleLeft(node.rect.left(), titleRight.y());
        if (node.kind == DiagramNode::Kind::Previous) {
            QPainterPath back(titleLeft + QPointF(17, 3));
            back.cubicTo(titleLeft + QPointF(28, 3), titleLeft + QPointF(28, -6),
                         titleLeft + QPointF(10, -5));
            paintArrow(m_painter, back, QPen(m_theme.text, 1), 6);
            return;
        }
        if (const QRectF button = node.foldButton(); !button.isNull()) {
            const QPointF tip = node.isCollapsed ? QPointF(2.5, 0) : QPointF(0, 2.5);
            const QPointF wing = tip.transposed() * 2;
            const std::array chevron{button.center() - tip - wing, button.center() + tip,
                                     button.center() - tip + wing};
            m_painter.setPen(QPen(inkOnTitleOf(node), 1.6));
            m_painter.drawPolyline(chevron.data(), chevron.size());
        }
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_theme.text);
        if (node.isInitial) {
            m_painter.drawEllipse(titleLeft - QPointF(21, 0), 4.5, 4.5);
            QPainterPath stem(titleLeft - QPointF(21, 0));
            stem.lineTo(titleLeft - QPointF(1, 0));
            paintArrow(m_painter, stem, QPen(m_theme.text, 1.4), 8);
        }
        if (node.isFinal) {
            m_painter.setBrush(inkOnTitleOf(node));
            m_painter.drawEllipse(titleRight - QPointF(18, 0), 3, 3);
            m_painter.setPen(QPen(inkOnTitleOf(node), 1.2));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawEllipse(titleRight - QPointF(18, 0), 6, 6);
        }
        if (m_marks.showsPorts && node.kind != DiagramNode::Kind::Missing) {
            const bool isHovered = m_marks.hovered == node.path;
            m_painter.setPen(QPen(isHovered ? m_theme.accent : m_theme.quiet, 1.2));
            m_painter.setBrush(isHovered ? m_theme.accent : m_theme.canvas);
            m_painter.drawEllipse(node.port(), isHovered ? 6 : 4, isHovered ? 6 : 4);
        }
    }

    QPainter& m_painter;
    const DiagramMarks& m_marks;
    const Theme& m_theme = currentTheme();
    QFont m_titleFont = diagram_style::titleFont();
    QFont m_textFont = diagram_style::textFont();
    bool m_showsText;
};

} // namespace

void paintDiagram(QPainter& painter, const Diagram& diagram, const DiagramMarks& marks, const QRectF& area)
{
    const QRectF reach = area.adjusted(-30, -30, 30, 30);
    const DiagramPainter parts(painter, marks);
    for (const DiagramNote& note : diagram.notes)
        parts.paintNote(note);
    for (const DiagramNode& node : diagram.nodes) {
        if (node.rect.intersects(reach))
            parts.paintNode(node);
    }
    for (const DiagramEdge& edge : diagram.edges) {
        if (edge.curve.controlPointRect().adjusted(-1, -1, 1, 1).intersects(reach))
            parts.paintCurve(edge);
    }
    for (const DiagramEdge& edge : diagram.edges) {
        if (edge.labelRect.intersects(reach))
            parts.paintLabel(edge);
    }
}

void paintArrow(QPainter& painter, const QPainterPath& curve, const QPen& pen, double headLength)
{
    if (curve.elementCount() < 2)
        return;
    painter.strokePath(curve, pen);
    const QPointF tip = curve.currentPosition();
    const QPointF back = QPointF(curve.elementAt(curve.elementCount() - 2)) - tip;
    const QPointF along = back * headLength / std::max(std::hypot(back.x(), back.y()), 1e-9);
    const QPointF across(along.y() * 0.42, along.x() * -0.42);
    const std::array head{tip - along * 0.1, tip + along + across, tip + along - across};
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(head.data(), head.size());
}

} // namespace waywright
