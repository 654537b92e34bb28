#include "core/search/trace.h"

#include "core/base/text.h"
#include "core/geometry/box.h"
#include "core/voxel/voxel_scale.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string describeNeighbours(const Trace& trace, std::span<const TraceEvent> events)
{
    const auto count = [&](TraceEvent::Kind kind) {
        return static_cast<std::size_t>(std::ranges::count(events, kind, &TraceEvent::kind));
    };
    const auto kept =
        static_cast<std::size_t>(std::ranges::count(events, Rejection::NoBetter, &TraceEvent::reason));
    std::vector<std::string> reasons;
    for (const TraceEvent& event : events) {
        const std::string reason(describe(event.reason));
        if (event.reason > Rejection::NoBetter && std::ranges::count(reasons, reason) == 0)
            reasons.push_back(reason);
    }

    const bool isOnMesh = figureOf(trace.goal) != nullptr;
    const std::string_view open = isOnMesh ? "open node" : "open cell";
    std::vector<std::string> parts;
    if (const auto opened = count(TraceEvent::Kind::Opened); opened > 0)
        parts.push_back("opened " + counted(opened, isOnMesh ? "node" : "neighbour"));
    if (const auto improved = count(TraceEvent::Kind::Improved); improved > 0)
        parts.push_back("found a cheaper way to " + counted(improved, open));
    if (kept > 0)
        parts.push_back("could not improve " + counted(kept, open));
    if (!reasons.empty())
        parts.push_back(
            fmt::format("rejected {} ({})", count(TraceEvent::Kind::Rejected) - kept, joined(reasons, ", ")));
    if (parts.empty())
        return isOnMesh ? "it led to nothing new" : "its neighbours were all closed";
    return joined(parts, ", ");
}

void scaleShape(Shape& shape, double factor)
{
    if (auto* cell = std::get_if<CellShape>(&shape)) {
        cell->size = static_cast<float>(factor);
        return;
    }
    MeshFigure figure = *figureOf(shape);
    const std::string place = labelAt("", figure.anchor);
    figure.anchor *= factor;
    figure.root *= factor;
    for (glm::dvec3& point : figure.outline)
        point *= factor;
    if (figure.label.ends_with(place))
        figure.label = labelAt(figure.label.substr(0, figure.label.size() - place.size()), figure.anchor);
    shape = std::make_shared<MeshFigure>(std::move(figure));
}

} // namespace

std::string labelAt(std::string_view what, const glm::dvec3& point)
{
    return fmt::format("{} {}", what, formatPoint(glm::round(point * 10.0) / 10.0));
}

Shape pointFigure(std::string_view what, const glm::dvec3& point)
{
    return std::make_shared<MeshFigure>(MeshFigure{.anchor = point, .label = labelAt(what, point)});
}

const MeshFigure* figureOf(const Shape& shape)
{
    const auto* figure = std::get_if<FigureShape>(&shape);
    return figure != nullptr ? figure->get() : nullptr;
}

glm::dvec3 anchorOf(const Shape& shape)
{
    const MeshFigure* figure = figureOf(shape);
    if (figure != nullptr)
        return figure->anchor;
    const auto& [cell, size] = std::get<CellShape>(shape);
    return footOf(cell) * double{size};
}

std::string labelOf(const Shape& shape)
{
    const MeshFigure* figure = figureOf(shape);
    if (figure != nullptr)
        return figure->label;
    const auto& [cell, size] = std::get<CellShape>(shape);
    return formatPoint(glm::dvec3(cell) * double{size});
}

std::span<const TraceEvent> Trace::eventsOf(std::size_t step) const
{
    const std::size_t first = step == 0 ? 0 : eventsThrough(step - 1);
    return std::span(events).subspan(first, eventsThrough(step) - first);
}

Rank Trace::rankOf(const TraceEvent& event) const
{
    return priority.rank(nodes[event.node].id, event.g, nodes[event.node].h);
}

glm::ivec3 Trace::cellOf(TraceIndex node) const
{
    const Shape& shape = nodes[node].shape;
    const MeshFigure* figure = figureOf(shape);
    return figure != nullptr ? VoxelScale{limits.voxelSize}.voxelAt(figure->anchor)
                             : std::get<CellShape>(shape).cell;
}

bool Trace::concerns(const TraceEvent& event, const glm::ivec3& cell) const
{
    const glm::ivec3 offset = cell - cellOf(event.node);
    const bool rises = event.reason == Rejection::Wall || event.reason == Rejection::TooHigh;
    return offset.x == 0 && offset.z == 0 && offset.y <= (rises ? event.size : 0) &&
           offset.y >= (event.reason == Rejection::TooDeep ? -event.size : 0);
}

void scaleToUnits(Trace& trace, double voxelSize)
{
    trace.limits.voxelSize = voxelSize;
    scaleShape(trace.goal, voxelSize);
    for (TraceNode& node : trace.nodes) {
        scaleShape(node.shape, voxelSize);
        node.h *= voxelSize;
    }
    for (TraceEvent& event : trace.events)
        event.g *= voxelSize;
}

std::string describeStep(const Trace& trace, std::size_t step)
{
    const auto events = trace.eventsOf(step);
    if (events.empty())
        return {};
    const TraceEvent& first = events.front();
    const Shape& shape = trace.nodes[first.node].shape;
    const std::string cell = figureOf(shape) != nullptr ? labelOf(shape) : "(" + labelOf(shape) + ")";
    const Rank rank = trace.rankOf(first);
    if (step == 0)
        return fmt::format("Put the start, {}, on the open list with h = {}.", cell, formatRounded(rank.h));
    const bool isLast = step == trace.stepCount();
    if (isLast && trace.found)
        return fmt::format("Closed the goal, {}: the path costs {}.", cell, formatRounded(first.g));
    return fmt::format("Closed {}, first on the open list with f = {}: {}{}.", cell, formatRounded(rank.f),
                       describeNeighbours(trace, events.subspan(1)),
                       isLast ? "; the open list is now empty, so there is no path" : "");
}

std::string_view describe(Rejection reason)
{
    switch (reason) {
    case Rejection::None: return "";
    case Rejection::NoBetter: return "no cheaper this way";
    case Rejection::Wall: return "a wall";
    case Rejection::TooHigh: return "too high to step up";
    case Rejection::TooDeep: return "too far to drop";
    case Rejection::NoGround: return "no ground";
    case Rejection::Unwalkable: return "not walkable";
    case Rejection::NoHeadroom: return "no headroom";
    case Rejection::Prop: return "a prop";
    case Rejection::NoRoom: return "no room";
    case Rejection::CornerCut: return "cuts a corner";
    }
    return "";
}

} // namespace waywright
