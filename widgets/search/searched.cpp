#include "widgets/search/searched.h"

#include "core/navigation/alternatives.h"

namespace waywright {
namespace {

auto rowOrderOf(const glm::ivec3& cell)
{
    return std::tuple(cell.y, cell.z, cell.x);
}

auto rowOrderOfNode(const PlacedNode& placed)
{
    return rowOrderOf(placed.cell);
}

} // namespace

TraceIndex Searched::nodeAt(const glm::ivec3& cell) const
{
    const auto found = std::ranges::lower_bound(cells, rowOrderOf(cell), {}, rowOrderOfNode);
    return found != cells.end() && found->cell == cell ? found->node : noIndex;
}

Searched searchAndRecord(const Navigator& navigator, PathQuery query)
{
    auto trace = std::make_shared<Trace>();
    query.trace = trace.get();
    Searched searched{query.settings, navigator.findPath(query)};
    searched.isCheapest = searched.result.optimal;
    searched.flies = navigator.freeSpace() != nullptr;
    if (const auto nearest = searched.result.found ? std::nullopt : navigator.nearestReachable(query))
        searched.partial =
            navigator.findPath({query.from, *nearest, query.settings, nullptr, query.progress});
    if (trace->events.empty() || (query.progress != nullptr && query.progress->cancelled()))
        return searched;
    for (TraceIndex node = 0; node < trace->nodes.size(); ++node) {
        if (const auto* shape = std::get_if<CellShape>(&trace->nodes[node].shape);
            shape != nullptr && trace->nodes[node].id != noNode)
            searched.cells.push_back({shape->cell, node});
    }
    std::ranges::sort(searched.cells, {}, rowOrderOfNode);
    searched.cursor.emplace(trace).seek(trace->stepCount());
    searched.deadEnd = deadEndOf(*trace);
    // The ways that a toll keeps it from are cheaper, and meant to be passed over.
    if (query.toll)
        return searched;
    searched.cheapest = cheaperCostThan(searched.result, navigator, query);
    // It is no dearer than the path of plain A*, so it is the cheapest if that one is.
    if (searched.result.found && !searched.isCheapest && !searched.cheapest && !query.settings.usesMesh())
        searched.isCheapest =
            navigator.findPath({.from = query.from, .to = query.to, .progress = query.progress}).optimal;

    return searched;
}

} // namespace waywright
