#include "core/search/explanations.h"

#include "core/base/text.h"
#include "core/geometry/box.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {

std::string explainRejection(const Trace& trace, const TraceEvent& event)
{
    const auto inUnits = [&](int voxels) { return formatRounded(voxels * trace.limits.voxelSize); };
    switch (event.reason) {
    case Rejection::Wall: return fmt::format("a wall {} high", inUnits(event.size));
    case Rejection::TooHigh:
        return fmt::format("a step of {} where the agent climbs {}", inUnits(event.size),
                           inUnits(trace.limits.stepUp));
    case Rejection::TooDeep:
        return fmt::format("a drop of {} where the agent drops {}", inUnits(event.size),
                           inUnits(trace.limits.drop));
    case Rejection::NoHeadroom:
        return fmt::format("no headroom: {} where the agent needs {}", inUnits(event.size),
                           inUnits(trace.limits.height));
    case Rejection::Prop: return "the prop " + trace.props[event.size];
    case Rejection::NoRoom: return "a gap too narrow for the agent";
    case Rejection::NoGround: return "the edge of the ground";
    case Rejection::Unwalkable: return "ground that is not walkable";
    case Rejection::CornerCut: return "a corner that the move would cut";
    default: return std::string(describe(event.reason));
    }
}

std::vector<CellNote> historyOf(const Trace& trace, const glm::ivec3& cell)
{
    std::vector<CellNote> notes;
    for (std::size_t step = 0; step <= trace.stepCount(); ++step) {
        for (const TraceEvent& event : trace.eventsOf(step)) {
            if (!trace.concerns(event, cell))
                continue;
            const std::string from =
                event.parent == noIndex ? "as the start" : "from " + labelOf(trace.nodes[event.parent].shape);
            const std::string g = formatRounded(event.g);
            std::string text = fmt::format("rejected {}: {}", from, explainRejection(trace, event));
            if (event.kind == TraceEvent::Kind::Opened)
                text = fmt::format("opened {} with g = {}", from, g);
            else if (event.kind == TraceEvent::Kind::Improved)
                text = fmt::format("improved {} to g = {}", from, g);
            else if (event.kind == TraceEvent::Kind::Closed)
                text = fmt::format("closed with f = {}", formatRounded(trace.rankOf(event).f));
            else if (event.reason == Rejection::NoBetter)
                text = fmt::format("kept: g = {} {} is no cheaper", g, from);
            notes.push_back({step, event.kind, std::move(text)});
        }
    }
    return notes;
}

std::optional<DeadEnd> deadEndOf(const Trace& trace)
{
    if (trace.found || trace.stepCount() == 0)
        return std::nullopt;
    const auto gapAt = [&](TraceIndex node) {
        return glm::distance(anchorOf(trace.nodes[node].shape), anchorOf(trace.goal));
    };
    DeadEnd end{.gap = gapAt(0)};
    // The nearest node may have no obstacle beside it, as under a goal on a roof.
    std::pair<double, double> best(std::numeric_limits<double>::infinity(), 0);
    for (const TraceEvent& event : trace.events) {
        if (event.kind == TraceEvent::Kind::Closed && gapAt(event.node) < end.gap) {
            end.nearest = event.node;
            end.gap = gapAt(event.node);
        } else if (event.reason > Rejection::NoBetter && event.reason != Rejection::CornerCut) {
            if (const std::pair gaps(gapAt(event.parent), gapAt(event.node)); gaps < best) {
                best = gaps;
                end.obstacle = event;
            }
        }
    }
    return end;
}

std::string describe(const DeadEnd& end, const Trace& trace)
{
    std::string text = fmt::format("it came within {} of the goal at {}", formatRounded(end.gap),
                                   labelOf(trace.nodes[end.nearest].shape));
    if (end.obstacle)
        text += fmt::format(", and was stopped at {} by {}", labelOf(trace.nodes[end.obstacle->node].shape),
                            explainRejection(trace, *end.obstacle));
    return text;
}

} // namespace waywright
