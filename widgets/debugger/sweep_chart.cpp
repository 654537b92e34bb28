#include "widgets/debugger/sweep_chart.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace waywright {
namespace {

constexpr QRgb holdsColor = 0xff2fb88a;

double shareOfRange(double value, const SweptVariable& variable)
{
    return (value - variable.low) / (variable.high - variable.low);
}

/// A disc where it holds and a cross where it does not, so that colour is not needed.
void paintOutcome(QPainter& painter, const QPointF& at, bool holds, double radius)
{
    painter.setPen(QPen(holds ? QColor(holdsColor) : currentTheme().error, 2.2, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(QColor(holdsColor));
    if (holds) {
        painter.drawEllipse(at, radius - 1, radius - 1);
        return;
    }
    for (const double slant : {-0.8, 0.8})
        painter.drawLine(at - QPointF(0.8, slant) * radius, at + QPointF(0.8, slant) * radius);
}

} // namespace

QString describeValues(const SweepPoint& point, const SweepOptions& options)
{
    QStringList parts;
    for (std::size_t index = 0; index < point.values.size(); ++index)
        parts.append(qt(options.variables[index].name + " at " + formatNumber(point.values[index])));
    return parts.join(" and ");
}

SweepChart::SweepChart(QWidget* parent) : QWidget(parent)
{
    setObjectName("sweepChart");
    setMinimumHeight(90);
}

void SweepChart::present(const SweepResult& result, const SweepOptions& options)
{
    if (result.points.empty())
        m_picked = -1;
    m_options = options;
    m_points = result.points;
    m_flips = result.flips;
    for (const SweepFlip& flip : m_flips)
        m_points.insert(m_points.end(), {flip.below, flip.above});
    update();
}

QRectF SweepChart::plot() const
{
    const double line = fontMetrics().height();
    const bool isGrid = m_options.variables.size() > 1;
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("none found") + 28,
                                   isGrid ? line + 12 : 14, -30, -2 * line - 12);
}

QPointF SweepChart::pixelAt(double x, double share) const
{
    const QRectF area = plot();
    return {area.left() + area.width() * shareOfRange(x, m_options.variables[0]),
            area.bottom() - area.height() * share};
}

QPointF SweepChart::pixelOf(const SweepPoint& point) const
{
    return pixelAt(point.values[0], point.values.size() > 1
                                        ? shareOfRange(point.values[1], m_options.variables[1])
                                        : static_cast<double>(point.passed) / point.runs);
}

int SweepChart::pointAt(const QPointF& pixel) const
{
    const auto distanceTo = [&](const SweepPoint& point) { return QLineF(pixelOf(point), pixel).length(); };
    const auto nearest = std::ranges::min_element(m_points, {}, distanceTo);
    return nearest != m_points.end() && distanceTo(*nearest) < 14
               ? static_cast<int>(nearest - m_points.begin())
               : -1;
}

QString SweepChart::outcomeName(bool holds) const
{
    if (!m_options.playtest)
        return holds ? "passes" : "fails";
    return holds == (m_options.playtest->aim == Aim::Pass) ? "found" : "none found";
}

void SweepChart::paintAxes(QPainter& painter) const
{
    const QRectF area = plot();
    const double line = fontMetrics().height();
    const SweptVariable& across = m_options.variables[0];
    const bool isGrid = m_options.variables.size() > 1;
    for (const double share : {0.0, 1.0}) {
        const double y = pixelAt(across.low, share).y();
        painter.setPen(currentTheme().border);
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(currentTheme().quiet);
        painter.drawText(
            QRectF(0, y - line, area.left() - 14, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
            isGrid ? qt(formatNumber(share > 0 ? m_options.variables[1].high : m_options.variables[1].low))
                   : outcomeName(share > 0));
    }
    const int skip = 1 + static_cast<int>(m_options.steps * 60 / std::max(area.width(), 60.0));
    for (int step = 0; step < m_options.steps; step += skip) {
        const double value =
            std::lerp(across.low, across.high, static_cast<double>(step) / (m_options.steps - 1));
        painter.drawText(QRectF(pixelAt(value, 0).x() - 40, area.bottom() + 8, 80, line), Qt::AlignCenter,
                         QString::number(value, 'g', 4));
    }
    painter.drawText(QRectF(area.left(), area.bottom() + 8 + line, area.width(), line), Qt::AlignCenter,
                     qt(across.name));
    if (isGrid)
        painter.drawText(QPointF(8, line),
                         QString("%1      ● %2    ✕ %3")
                             .arg(qt(m_options.variables[1].name), outcomeName(true), outcomeName(false)));
}

void SweepChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_points.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    const std::size_t onGrid = m_points.size() - 2 * m_flips.size();
    if (m_options.variables.size() == 1) {
        QPolygonF curve;
        std::ranges::transform(m_points, std::back_inserter(curve),
                               [this](const SweepPoint& point) { return pixelOf(point); });
        std::ranges::stable_sort(curve, {}, &QPointF::x);
        painter.setPen(QPen(currentTheme().quiet, 1.2));
        painter.drawPolyline(curve);
        painter.setPen(currentTheme().text);
        for (const SweepFlip& flip : m_flips)
            painter.drawText(pixelAt(flip.values()[0], 0.5) + QPointF(8, 4),
                             "flips near " + QString::number(flip.values()[0], 'g', 4));
    }
    for (std::size_t index = 0; index < m_points.size(); ++index)
        paintOutcome(painter, pixelOf(m_points[index]), m_points[index].holds, index < onGrid ? 5 : 3.5);
    if (m_picked >= 0 && m_picked < std::ssize(m_points)) {
        painter.setPen(QPen(currentTheme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(pixelOf(m_points[m_picked]), 9, 9);
    }
}

void SweepChart::mousePressEvent(QMouseEvent* event)
{
    m_picked = pointAt(event->position());
    update();
    if (m_picked >= 0)
        Q_EMIT picked(SweepPoint(m_points[m_picked]));
}

bool SweepChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const int index = pointAt(help->pos()); index >= 0) {
        const SweepPoint& point = m_points[index];
        tip = "<p>" + describeValues(point, m_options).toHtmlEscaped() + ": " +
              (m_options.playtest ? outcomeName(point.holds)
                                  : QString("passes on %1 of %2").arg(point.passed).arg(point.runs));
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

} // namespace waywright
