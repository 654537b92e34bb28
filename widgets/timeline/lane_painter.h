#pragma once

#include "core/debugger/run.h"
#include "core/debugger/watch.h"
#include "widgets/theme/state_colors.h"

#include <QRect>

class QPainter;

namespace waywright {

/// A query's mark stands this many pixels before its tick, beside the search that mostly follows it.
constexpr double queryMarkLead = 8;

/// Which ticks the timeline shows, and where.
struct TimeAxis {
    double left = 0;
    double width = 1;
    double firstTick = 0;
    double ticksShown = 1;

    [[nodiscard]] double xOf(double tick) const { return left + (tick - firstTick) / ticksShown * width; }
    [[nodiscard]] double xOf(std::int64_t tick) const { return xOf(static_cast<double>(tick)); }
    [[nodiscard]] double tickAt(double x) const { return firstTick + (x - left) / width * ticksShown; }
    [[nodiscard]] std::int64_t nearestTick(double x) const { return std::llround(tickAt(x)); }
};

void paintRuler(QPainter& painter, const TimeAxis& axis, double tickRate, int height, int linesDownTo);

/// One of an actor's bands: an NPC has as many as it can have innermost states at once.
struct SubLane {
    EntityId actor = nobody;
    int lane = 0;
};

/// Whether a transition changes the state in a lane.
bool touchesLane(const Program& program, const TakenTransition& taken, int lane);

void paintBands(QPainter& painter, const TimeAxis& axis, const QRect& row, const Run& run, SubLane subLane,
                const StateColors& colors);

/// Everything but transitions.
void paintMarks(QPainter& painter, const TimeAxis& axis, const QRect& row, const Run& run, EntityId actor);

void paintPlot(QPainter& painter, const TimeAxis& axis, const QRect& row, const Series& series,
               std::int64_t through);

} // namespace waywright
