#include "widgets/timeline/timeline_view.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace waywright {
namespace {

constexpr int namesWidth = 124;
constexpr int rulerHeight = 18;
constexpr int plotHeight = 32;
constexpr int bandHeight = 13;
constexpr int oldBandHeight = 5;
constexpr int marksHeight = 11;

} // namespace

TimelineView::TimelineView(Document& document, RunController& runs, const Insights& insights, QWidget* parent)
    : QAbstractScrollArea(parent), m_document(document), m_runs(runs), m_insights(insights)
{
    setFrameShape(QFrame::NoFrame);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setMouseTracking(true);
    connect(&insights, &Insights::changed, this, &TimelineView::refresh);
    connect(&runs, &RunController::changed, this, &TimelineView::followPlayhead);
    connect(&document, &Document::selectionChanged, this, &TimelineView::showWatchedLane);
}

void TimelineView::refresh()
{
    const Run* run = m_runs.run();
    const int rows = run != nullptr ? topOfLane(static_cast<EntityId>(run->loaded().roles.size())) +
                                          verticalScrollBar()->value()
                                    : 0;
    verticalScrollBar()->setRange(0, std::max(rows - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height() - rulerHeight);
    verticalScrollBar()->setSingleStep(bandHeight);
    if (run == nullptr || m_ticksShown >= wholeTicks())
        m_ticksShown.reset();
    horizontalScrollBar()->setRange(
        0, m_ticksShown ? static_cast<int>(std::fmin(wholeTicks() - *m_ticksShown, lastTick)) : 0);
    horizontalScrollBar()->setPageStep(static_cast<int>(m_ticksShown.value_or(1)));
    horizontalScrollBar()->setSingleStep(horizontalScrollBar()->pageStep() / 30 + 1);
    viewport()->update();
}

void TimelineView::followPlayhead()
{
    refresh();
    if (!m_ticksShown || m_isScrubbing)
        return;
    const auto tick = static_cast<double>(m_runs.run()->tick());
    if (tick < axis().firstTick || tick > axis().firstTick + *m_ticksShown)
        horizontalScrollBar()->setValue(static_cast<int>(tick - *m_ticksShown / 4));
}

void TimelineView::showWatchedLane()
{
    if (m_document.selection().kind != Subject::Kind::Spawn || m_runs.watched() == nobody)
        return;
    const int top = topOfLane(m_runs.watched());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(top - rulerHeight, 0) +
                                  std::max(top + laneHeight(m_runs.watched()) - viewport()->height(), 0));
}

void TimelineView::zoom(double factor, std::optional<double> x)
{
    constexpr double fewestTicks = 20;
    if (m_runs.run() == nullptr)
        return;
    const TimeAxis before = axis();
    const double anchor = x.value_or(before.xOf(m_runs.run()->tick()));
    m_ticksShown = std::max(before.ticksShown * factor, fewestTicks);
    refresh();
    horizontalScrollBar()->setValue(
        qRound(before.tickAt(anchor) - (anchor - before.left) / before.width * axis().ticksShown));
}

/// It doubles when the run outgrows it, so that bands do not creep while it plays.
double TimelineView::wholeTicks() const
{
    double ticks = 15 * m_runs.run()->loaded().tickRate;
    while (ticks < static_cast<double>(m_runs.run()->farthestTick()))
        ticks *= 2;
    return ticks;
}

TimeAxis TimelineView::axis() const
{
    return {namesWidth, std::max(viewport()->width() - namesWidth - 8.0, 1.0),
            static_cast<double>(horizontalScrollBar()->value()), m_ticksShown.value_or(wholeTicks())};
}

int TimelineView::bandStride() const
{
    return bandHeight + (m_runs.oldRun() != nullptr ? oldBandHeight : 0) + 1;
}

int TimelineView::laneHeight(EntityId actor) const
{
    const Program* program = m_runs.run()->loaded().roles[actor].program.get();
    return (program != nullptr ? program->laneCount : 1) * bandStride() - 1 + marksHeight;
}

int TimelineView::topOfLane(EntityId actor) const
{
    const auto plots = static_cast<int>(m_document.debugging().watches().size());
    int top = rulerHeight + plots * plotHeight - verticalScrollBar()->value();
    for (EntityId above = 0; above < actor; ++above)
        top += laneHeight(above);
    return top;
}

EntityId TimelineView::actorAt(int y) const
{
    int top = topOfLane(0);
    if (m_runs.run() == nullptr || y < std::max(rulerHeight, top))
        return nobody;
    for (EntityId actor = 0; actor < std::ssize(m_runs.run()->loaded().roles); ++actor) {
        if (top += laneHeight(actor); y < top)
            return actor;
    }
    return nobody;
}

QPoint TimelineView::pixelOf(const Happening& happening) const
{
    const EntityId actor = happening.actor;
    const TakenTransition* taken = happening.transition();
    const int down =
        taken != nullptr
            ? m_runs.run()->loaded().roles[actor].program->states[taken->from].lane * bandStride() +
                  bandHeight / 2
            : (actor != nobody ? laneHeight(actor) : 0) - marksHeight / 2;
    return {qRound(axis().xOf(happening.tick)), topOfLane(actor) + down};
}

const Happening* TimelineView::happeningAt(const QPoint& pixel) const
{
    constexpr double slack = 5;
    const EntityId actor = actorAt(pixel.y());
    if (actor == nobody || pixel.x() < namesWidth - slack)
        return nullptr;
    const TimeAxis time = axis();
    const History& history = m_runs.run()->history();
    const int down = pixel.y() - topOfLane(actor);
    const bool isOnBands = down < laneHeight(actor) - marksHeight;
    const Program* program = m_runs.run()->loaded().roles[actor].program.get();
    const Happening* nearest = nullptr;
    double least = slack;
    for (const std::uint32_t place : history.laneOf(actor, time.nearestTick(pixel.x() - slack),
                                                    time.nearestTick(pixel.x() + slack + queryMarkLead))) {
        const Happening& happening = history.all()[place];
        // Of those on one tick, a request wins: it has something to open.
        const double miss = std::abs(time.xOf(happening.tick) -
                                     (happening.answer() != nullptr ? queryMarkLead : 0) - pixel.x()) -
                            (happening.request() != nullptr ? 0.01 : 0);
        const TakenTransition* taken = happening.transition();
        if ((taken != nullptr ? isOnBands && touchesLane(*program, *taken, down / bandStride())
                              : !isOnBands) &&
            miss < least) {
            least = miss;
            nearest = &happening;
        }
    }
    return nearest;
}

QString TimelineView::tipAt(const QPoint& pixel) const
{
    constexpr std::size_t mostLines = 8;
    const Happening* picked = happeningAt(pixel);
    if (m_runs.run() != nullptr && picked == nullptr && pixel.x() >= namesWidth &&
        pixel.x() < axis().xOf(m_runs.run()->history().firstMarkTick()))
        return "The oldest marks were dropped to save memory. You can still go to any tick, and ask why.";
    if (picked == nullptr)
        return m_runs.run() != nullptr && pixel.y() < rulerHeight
                   ? "Drag to move through the run. The wheel zooms.\n▲ path request   ● query   ◆ event   ◇ "
                     "unheard "
                     "event   ■ your input   | hit or note"
                   : "";
    const Run& run = *m_runs.run();
    QString tip =
        QString("<b>%1, tick %2</b>")
            .arg(qt(run.loaded().nameOf(picked->actor)).toHtmlEscaped(), QString::number(picked->tick));
    const auto lane = run.history().laneOf(picked->actor, picked->tick, picked->tick);
    for (const std::uint32_t place : lane.first(std::min(lane.size(), mostLines)))
        tip += "<br>" + qt(describe(run.history().all()[place], run.loaded())).toHtmlEscaped();
    if (picked->answer() != nullptr)
        tip += "<br><i>Click to open this query.</i>";
    else if (picked->transition() != nullptr || picked->request() != nullptr)
        tip += picked->request() != nullptr ? "<br><i>Click to open this search.</i>"
                                            : "<br><i>Click to ask why.</i>";
    return "<p style='white-space: pre'>" + tip;
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::MouseButtonRelease)
        m_isScrubbing = false;
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tipAt(help->pos()), viewport());
    return true;
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    const Run* run = m_runs.run();
    if (run == nullptr) {
        paintEmptyNote(viewport(),
                       "Press Play (F5). Each NPC's states appear here; drag to go back to any moment.");
        return;
    }
    QPainter painter(viewport());
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    paintRuler(painter, axis(), run->loaded().tickRate, rulerHeight, viewport()->height());
    painter.setClipRect(viewport()->rect().adjusted(0, rulerHeight, 0, 0));
    paintWatches(painter);
    for (EntityId actor = std::max(actorAt(rulerHeight), 0);
         actor < std::ssize(run->loaded().roles) && topOfLane(actor) < viewport()->height(); ++actor)
        paintLane(painter, actor);
    painter.setClipRect(viewport()->rect().adjusted(namesWidth - 5, 0, 0, 0));
    paintFlags(painter);
}

void TimelineView::paintWatches(QPainter& painter) const
{
    QRect row(0, rulerHeight - verticalScrollBar()->value(), viewport()->width(), plotHeight);
    for (const Watch& watch : m_document.debugging().watches()) {
        const auto value = m_insights.valueOf(watch);
        const auto fitted = [&](const std::string& text) {
            return painter.fontMetrics().elidedText(qt(text), Qt::ElideRight, namesWidth - 14);
        };
        painter.setPen(currentTheme().quiet);
        painter.drawText(row.adjusted(8, 1, 0, 0), Qt::AlignTop, fitted(watch.expression));
        painter.setPen(currentTheme().accent);
        painter.drawText(row.adjusted(8, 0, 0, -3), Qt::AlignBottom,
                         fitted(watch.npc + ": " + value.value_or("?")));
        const WatchPlots* plots = m_insights.plots().study();
        painter.setPen(currentTheme().quiet);
        if (const Series* series = plots != nullptr ? plots->of(watch) : nullptr)
            paintPlot(painter, axis(), row, *series, m_insights.plots().tick());
        else if (plots != nullptr)
            painter.drawText(row.adjusted(namesWidth + 4, 0, 0, 0), Qt::AlignVCenter,
                             value ? qt(*value) + " (only numbers, and true or false, are plotted)"
                                   : asSentence(value.error().message));
        row.translate(0, plotHeight);
    }
}

void TimelineView::paintLane(QPainter& painter, EntityId actor) const
{
    const Run& run = *m_runs.run();
    const Role& role = run.loaded().roles[actor];
    const int top = topOfLane(actor);
    const QRect nameArea(0, top, namesWidth - 6, laneHeight(actor) - 1);
    if (actor == m_runs.watched() || std::ranges::count(m_document.group(), role.spawn->name) > 0)
        painter.fillRect(nameArea, currentTheme().selection);
    painter.setPen(currentTheme().text);
    painter.drawText(
        nameArea.adjusted(8, 0, 0, 0), Qt::AlignVCenter,
        painter.fontMetrics().elidedText(qt(role.spawn->name), Qt::ElideRight, nameArea.width() - 8));
    const TimeAxis time = axis();
    const QRect bands(0, top, viewport()->width(), bandHeight);
    for (int lane = 0; role.program && lane < role.program->laneCount; ++lane)
        paintBands(painter, time, bands.translated(0, lane * bandStride()), run, {actor, lane},
                   m_document.colorsOf(role.program->name));
    if (!role.program)
        painter.fillRect(
            QRectF(QPointF(time.left, top + bandHeight - 2),
                   QPointF(std::max(time.left, time.xOf(run.farthestTick())), top + bandHeight - 1)),
            currentTheme().faint);
    const Run* old = m_runs.oldRun();
    if (const EntityId was = old != nullptr ? old->loaded().idOf(role.spawn->name) : nobody;
        was != nobody && role.program && old->loaded().roles[was].program) {
        painter.setOpacity(0.6);
        for (int lane = 0; lane < role.program->laneCount; ++lane)
            paintBands(painter, time,
                       {0, top + lane * bandStride() + bandHeight + 1, bands.width(), oldBandHeight - 1},
                       *old, {was, lane}, m_document.colorsOf(role.program->name));
        painter.setOpacity(1);
    }
    paintMarks(painter, time, {0, top + laneHeight(actor) - marksHeight, bands.width(), marksHeight - 3}, run,
               actor);
}

void TimelineView::paintFlags(QPainter& painter) const
{
    const Run& run = *m_runs.run();
    const auto paintFlag = [&](std::int64_t tick, const QColor& color, double width) {
        const double x = std::round(axis().xOf(tick));
        painter.fillRect(QRectF(x - width / 2, 0, width, viewport()->height()), color);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawPolygon(QPolygonF({{x - 5, 0}, {x + 5, 0}, {x, 7}}));
    };
    if (const double kept = axis().xOf(run.history().firstMarkTick()); kept > namesWidth + 1)
        painter.fillRect(QRectF(QPointF(namesWidth, 0), QPointF(kept, rulerHeight)),
                         QBrush(currentTheme().faint, Qt::BDiagPattern));
    paintMarks(painter, axis(), {0, rulerHeight - 7, viewport()->width(), 7}, run, nobody);
    if (m_runs.difference())
        paintFlag(m_runs.difference()->tick, QColor(ghostColor), 2);
    if (m_runs.flag())
        paintFlag(m_runs.flag()->tick, QColor(breakpointColor), 4);
    paintFlag(run.tick(), QColor(activeColor), 2);
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier) || event->position().y() < rulerHeight)
        zoom(std::pow(0.7, event->angleDelta().y() / 120.0),
             std::max<double>(event->position().x(), namesWidth));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    if (m_runs.run() == nullptr || event->button() != Qt::LeftButton)
        return;
    const QPoint at = event->position().toPoint();
    const Happening* found = happeningAt(at);
    const std::optional<Happening> picked = found != nullptr ? std::optional(*found) : std::nullopt;
    if (const EntityId actor = actorAt(at.y()); actor != nobody)
        m_document.select(
            {Subject::Kind::Spawn, m_document.focus().level, m_runs.run()->loaded().nameOf(actor)});
    if (!picked) {
        m_isScrubbing = at.x() >= namesWidth;
        mouseMoveEvent(event);
        return;
    }
    m_runs.seek(picked->tick);
    if (picked->request() != nullptr || picked->answer() != nullptr) {
        Q_EMIT requestPicked(*picked);
    } else if (const TakenTransition* taken = picked->transition();
               taken != nullptr && m_runs.isOfProject()) {
        Q_EMIT transitionPicked();
        m_document.select(m_runs.run()->loaded().roles[picked->actor].program->subjectOf(taken->transition));
    } else {
        Q_EMIT m_document.remarked(qt(m_runs.run()->loaded().nameOf(picked->actor) + ": " +
                                      describe(*picked, m_runs.run()->loaded())));
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_isScrubbing && m_runs.run() != nullptr)
        m_runs.seek(std::min(axis().nearestTick(event->position().x()), m_runs.run()->farthestTick()));
    else
        viewport()->setCursor(happeningAt(event->position().toPoint()) != nullptr ? Qt::PointingHandCursor
                                                                                  : Qt::ArrowCursor);
}

} // namespace waywright
