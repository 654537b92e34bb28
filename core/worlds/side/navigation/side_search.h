#pragma once

#include "core/worlds/side/navigation/move_graph.h"
#include "core/worlds/side/navigation/side_plan.h"

namespace waywright {

/// The quickest sequence of moves. In a trace, the outline of a landing is the arc that leads to it.
SidePath findQuickestMoves(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& to,
                           Trace* trace = nullptr, Progress* progress = nullptr);

/// The seconds that the quickest moves take to each goal, by one search. Infinite for a goal that is absent.
PathCosts findSecondsTo(const MoveGraph& graph, const SpanPoint& from,
                        std::span<const std::optional<SpanPoint>> goals, double limit);

} // namespace waywright
