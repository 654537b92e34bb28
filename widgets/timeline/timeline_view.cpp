#include "widgets/timeline/timeline_view.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace waywright {
namespace {

constexpr int namesWidth = 110;
constexpr int rulerHeight = 18;
constexpr int laneHeight = 20;

} // namespace

TimelineView::TimelineView(Document& document, RunController& runs, QWidget* parent)
    : QAbstractScrollArea(parent), m_document(document), m_runs(runs)
{
    setFrameShape(QFrame::NoFrame);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(&runs, &RunController::changed, this, &TimelineView::refresh);
    connect(&document, &Document::selectionChanged, this, &TimelineView::refresh);
}

void TimelineView::refresh()
{
    const int lanes = m_runs.run() != nullptr ? static_cast<int>(m_runs.run()->world().roles.size()) : 0;
    const int inView = (viewport()->height() - rulerHeight) / laneHeight;
    verticalScrollBar()->setRange(0, std::max(lanes - inView, 0));
    verticalScrollBar()->setPageStep(inView);
    viewport()->update();
}

/// It doubles when the run outgrows it, so that bands do not creep while it plays.
double TimelineView::ticksShown() const
{
    double ticks = 30 * m_runs.run()->world().tickRate;
    while (ticks < static_cast<double>(m_runs.run()->farthestTick()))
        ticks *= 2;
    return ticks;
}

double TimelineView::xOf(std::int64_t tick) const
{
    return namesWidth + static_cast<double>(tick) / ticksShown() * (viewport()->width() - namesWidth - 8);
}

int TimelineView::topOfLane(int actor) const
{
    return rulerHeight + (actor - verticalScrollBar()->value()) * laneHeight;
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
    painter.setPen(currentTheme().quiet);
    paintRuler(painter);
    for (int actor = verticalScrollBar()->value();
         actor < std::ssize(run->world().roles) && topOfLane(actor) < viewport()->height(); ++actor)
        paintLane(painter, actor);
    painter.fillRect(QRectF(xOf(run->tick()) - 1, 0, 2, viewport()->height()), QColor(activeColor));
}

void TimelineView::paintRuler(QPainter& painter) const
{
    constexpr int divisions = 6;
    for (int division = 0; division < divisions; ++division) {
        const double tick = ticksShown() * division / divisions;
        const double x = xOf(std::llround(tick));
        painter.fillRect(QRectF(x, 2, 1, viewport()->height()), currentTheme().border);
        painter.drawText(QPointF(x + 4, rulerHeight - 5),
                         qt(formatRounded(tick / m_runs.run()->world().tickRate) + " s"));
    }
}

void TimelineView::paintLane(QPainter& painter, int actor) const
{
    const Run& run = *m_runs.run();
    const Role& role = run.world().roles[actor];
    const int top = topOfLane(actor);
    const QRect nameArea(0, top, namesWidth - 4, laneHeight);
    if (role.spawn->name == m_document.focus().npc)
        painter.fillRect(nameArea, currentTheme().selection);
    painter.setPen(currentTheme().text);
    painter.drawText(nameArea.adjusted(8, 0, 0, 0), Qt::AlignVCenter, qt(role.spawn->name));
    if (!role.program)
        return;

    std::int64_t since = 0;
    const auto paintBand = [&](int state, std::int64_t until) {
        const QRectF band(QPointF(xOf(std::exchange(since, until)), top + 2),
                          QPointF(xOf(until), top + laneHeight - 2));
        painter.fillRect(band, distinctColor(state - 1));
        if (band.width() > 30) {
            const QString path = qt(role.program->statePaths[state]);
            const int room = static_cast<int>(band.width()) - 6;
            painter.drawText(band.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                             fontMetrics().horizontalAdvance(path) <= room
                                 ? path
                                 : fontMetrics().elidedText(path.section('/', -1), Qt::ElideRight, room));
        }
    };
    painter.setPen(QColor(0x12141c));
    int latest = run.state().actors[actor].machine->innermostState();
    for (const Happening& happening : run.happenings()) {
        if (happening.actor == actor && happening.kind == Happening::Kind::Transition) {
            paintBand(happening.transition.from, happening.tick);
            latest = happening.transition.to;
        }
    }
    paintBand(latest, run.farthestTick());
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    const Run* run = m_runs.run();
    if (run == nullptr)
        return;
    const QPoint at = event->position().toPoint();
    const int actor = (at.y() - rulerHeight) / laneHeight + verticalScrollBar()->value();
    if (at.y() >= rulerHeight && actor < std::ssize(run->world().roles))
        m_document.select(
            {Subject::Kind::Spawn, m_document.focus().level, run->world().roles[actor].spawn->name});
    if (at.x() >= namesWidth)
        mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_runs.run() == nullptr || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const double tick = (event->position().x() - xOf(0)) / (xOf(1) - xOf(0));
    m_runs.seek(std::min<std::int64_t>(std::llround(tick), m_runs.run()->farthestTick()));
}

} // namespace waywright
