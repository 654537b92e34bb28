#include "widgets/timeline/lane_painter.h"

#include "core/base/text.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <ranges>

namespace waywright {
namespace {

std::span<const std::uint32_t> laneInView(const TimeAxis& axis, const Run& run, EntityId actor)
{
    return run.history().laneOf(actor, axis.nearestTick(axis.left) - 1,
                                axis.nearestTick(axis.left + axis.width) + 1);
}

/// The one of these innermost states that is in a lane; or -1.
int leafInLane(const Program& program, int first, const std::vector<int>& others, int lane)
{
    if (program.states[first].lane == lane)
        return first;
    const auto found = std::ranges::find(others, lane, [&](int leaf) { return program.states[leaf].lane; });
    return found != others.end() ? *found : -1;
}

/// In a lane that no transition changes. In a game's recording the NPC may not have started yet.
int onlyStateOf(const Machine& machine, int lane)
{
    const Program& program = machine.program();
    int first = machine.innermostState();
    while (program.states[first].initial >= 0)
        first = program.states[first].initial;
    return leafInLane(program, first, machine.leaves(), lane);
}

int stateInLaneAt(const Run& run, SubLane subLane, std::int64_t tick)
{
    const auto [actor, lane] = subLane;
    const Program& program = *run.loaded().roles[actor].program;
    const History& history = run.history();
    for (const std::uint32_t place : std::views::reverse(history.laneOf(actor, 0, tick))) {
        if (const TakenTransition* taken = history.all()[place].transition();
            taken != nullptr && touchesLane(program, *taken, lane))
            return leafInLane(program, taken->to, taken->alsoTo, lane);
    }
    for (const std::uint32_t place : history.laneOf(actor, tick + 1, run.farthestTick())) {
        if (const TakenTransition* taken = history.all()[place].transition();
            taken != nullptr && touchesLane(program, *taken, lane))
            return leafInLane(program, taken->from, taken->alsoFrom, lane);
    }
    return onlyStateOf(*run.state().actors[actor].machine, lane);
}

void paintMark(QPainter& painter, const Happening& happening, const QPointF& at)
{
    using enum Happening::Kind;
    const auto polygon = [&](const QColor& color, bool isFilled, const QPolygonF& corners) {
        painter.setPen(isFilled ? Qt::NoPen : QPen(color, 1.3));
        painter.setBrush(isFilled ? QBrush(color) : Qt::NoBrush);
        painter.drawPolygon(corners.translated(at));
    };
    const QPolygonF triangle({{0, -3.5}, {3.5, 3}, {-3.5, 3}});
    const QPolygonF diamond({{0, -4}, {4, 0}, {0, 4}, {-4, 0}});
    switch (happening.kind) {
    case PathSought:
        polygon(happening.request()->found ? search_colors::open : search_colors::rejected, true, triangle);
        break;
    case QueryAsked:
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(happening.answer()->point ? search_colors::rival : search_colors::rejected));
        painter.drawEllipse(at - QPointF(queryMarkLead, 0), 3.5, 3.5);
        break;
    case EventReceived: polygon(currentTheme().text, true, diamond); break;
    case EventRaised: polygon(currentTheme().accent, true, diamond); break;
    case EventSuperseded:
    case EventPushedOut:
    case EventExpired: polygon(currentTheme().error, false, diamond); break;
    case EventIgnored: polygon(currentTheme().quiet, false, diamond); break;
    case Input: polygon(activeColor, true, QRectF(-2.5, -2.5, 5, 5)); break;
    case StepFailed:
    case Stuck:
    case PathFailed: polygon(search_colors::rejected, true, QRectF(-1, -8, 2, 11)); break;
    default:
        polygon(happening.kind == Attack ? currentTheme().error : currentTheme().quiet, true,
                QRectF(-1, -3, 2, 6));
    }
}

} // namespace

void paintRuler(QPainter& painter, const TimeAxis& axis, double tickRate, int height, int linesDownTo)
{
    constexpr double leastPixelsApart = 70;
    const double leastSeconds = axis.ticksShown / tickRate * leastPixelsApart / axis.width;
    const double decade = std::pow(10, std::floor(std::log10(leastSeconds)));
    const double seconds = decade * (leastSeconds > 5 * decade ? 10 : leastSeconds > 2 * decade ? 5 : 2);
    painter.setPen(currentTheme().quiet);
    for (auto line = std::llround(std::ceil(axis.firstTick / tickRate / seconds));; ++line) {
        const double time = static_cast<double>(line) * seconds;
        const double x = axis.xOf(time * tickRate);
        if (x > axis.left + axis.width)
            return;
        painter.fillRect(QRectF(x, 2, 1, linesDownTo), currentTheme().border);
        if (x < axis.left + axis.width - 40)
            painter.drawText(QPointF(x + 4, height - 5), qt(formatRounded(time, 3) + " s"));
    }
}

bool touchesLane(const Program& program, const TakenTransition& taken, int lane)
{
    return leafInLane(program, taken.from, taken.alsoFrom, lane) >= 0 ||
           leafInLane(program, taken.to, taken.alsoTo, lane) >= 0;
}

void paintBands(QPainter& painter, const TimeAxis& axis, const QRect& row, const Run& run, SubLane subLane,
                const StateColors& colors)
{
    const auto [actor, lane] = subLane;
    const Program& program = *run.loaded().roles[actor].program;
    const History& history = run.history();
    const std::int64_t arrival = run.loaded().roles[actor].firstTick;
    const std::int64_t stayEnds = run.loaded().roles[actor].lastTick;
    double left = std::max(axis.left, axis.xOf(std::max(arrival, history.firstTick())));
    int merged = 0;
    const auto paintUntil = [&](int state, std::int64_t tick) {
        const double right = std::min(axis.xOf(std::min(tick, stayEnds)), axis.left + axis.width);
        ++merged;
        if (right - left < 3 && tick < run.farthestTick())
            return;
        // States that change too fast to tell apart are hatched.
        if (std::exchange(merged, 0) > 2) {
            const QRectF blur(left, row.top(), std::clamp(right - left, 0.0, 4.0), row.height());
            painter.fillRect(blur, QBrush(currentTheme().text, Qt::BDiagPattern));
            left = blur.right();
        }
        if (right <= left)
            return;
        const QRectF band(QPointF(std::exchange(left, right), row.top()),
                          QPointF(right, row.top() + row.height()));
        if (state < 0)
            return;
        const QString path = qt(program.statePaths[state]);
        const QColor color = colors.of(program.statePaths[state]);
        painter.fillRect(band.adjusted(0, 0, band.width() > 4 ? -1 : 0, 0), color);
        painter.setPen(inkOver(color));
        const QFontMetrics metrics = painter.fontMetrics();
        if (const int room = static_cast<int>(band.width()) - 6; room > 24 && row.height() > 10)
            painter.drawText(band.adjusted(4, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip,
                             metrics.horizontalAdvance(path) <= room
                                 ? path
                                 : metrics.elidedText(path.section('/', -1), Qt::ElideRight, room));
    };
    for (const std::uint32_t place : laneInView(axis, run, actor)) {
        if (const TakenTransition* taken = history.all()[place].transition();
            taken != nullptr && touchesLane(program, *taken, lane))
            paintUntil(leafInLane(program, taken->from, taken->alsoFrom, lane), history.all()[place].tick);
    }
    paintUntil(stateInLaneAt(run, subLane, axis.nearestTick(axis.left + axis.width) + 1), run.farthestTick());
}

void paintMarks(QPainter& painter, const TimeAxis& axis, const QRect& row, const Run& run, EntityId actor)
{
    painter.setRenderHint(QPainter::Antialiasing);
    // Found paths go first, so that they never cover anything rarer.
    for (const bool isRoutine : {true, false}) {
        std::map<Happening::Kind, double> lastXs;
        for (const std::uint32_t place : laneInView(axis, run, actor)) {
            const Happening& happening = run.history().all()[place];
            const double x = axis.xOf(happening.tick);
            if (happening.transition() != nullptr ||
                isRoutine != (happening.request() != nullptr && happening.request()->found))
                continue;
            if (double& lastX = lastXs[happening.kind]; x - lastX >= 3)
                paintMark(painter, happening, {lastX = x, row.top() + row.height() / 2.0});
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintPlot(QPainter& painter, const TimeAxis& axis, const QRect& row, const Series& series,
               std::int64_t through)
{
    const Series::Bucket& range = series.overall();
    if (range.empty())
        return;
    const auto yOf = [&](double value) {
        const double share =
            range.highest > range.lowest ? (value - range.lowest) / (range.highest - range.lowest) : 0.5;
        return row.bottom() - 2 - share * (row.height() - 6);
    };
    QColor under = currentTheme().accent;
    under.setAlpha(40);
    for (auto x = static_cast<int>(axis.left); x < std::min(axis.left + axis.width, axis.xOf(through)); ++x) {
        // Each column overlaps the next by a tick, which joins them up.
        const Series::Bucket column = series.over(axis.nearestTick(x), axis.nearestTick(x + 1));
        if (column.empty())
            continue;
        painter.fillRect(QRectF(QPointF(x, yOf(column.lowest)), QPointF(x + 1, row.bottom())), under);
        painter.fillRect(QRectF(QPointF(x, yOf(column.highest) - 1), QPointF(x + 1, yOf(column.lowest) + 1)),
                         currentTheme().accent);
    }
    painter.setPen(currentTheme().quiet);
    painter.drawText(QRectF(axis.left, row.top(), axis.width - 2, row.height()),
                     Qt::AlignRight | Qt::AlignVCenter,
                     qt(formatRounded(range.highest) + "\n" + formatRounded(range.lowest)));
}

} // namespace waywright
