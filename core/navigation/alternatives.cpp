#include "core/navigation/alternatives.h"

#include "core/base/text.h"
#include "core/search/explanations.h"
#include "core/search/trace_cursor.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr double sameCost = 1e-6;

/// Adds a leg to the detour, or else says what blocks it.
bool addLeg(Detour& detour, const Navigator& navigator, PathQuery leg, std::string_view trouble)
{
    if (const PathResult path = navigator.findPath(leg); path.found) {
        detour.points.insert(detour.points.end(), path.points.begin(), path.points.end());
        detour.cost = detour.cost.value_or(0) + path.cost;
        return true;
    }
    const auto trace = std::make_shared<Trace>();
    leg.trace = trace.get();
    const PathResult failed = navigator.findPath(leg);
    const auto end = deadEndOf(*trace);
    detour.cost.reset();
    detour.verdict = fmt::format("{}: {}", trouble, end ? describe(*end, *trace) : failed.reason);
    if (!end)
        return false;
    TraceCursor cursor(trace);
    cursor.seek(trace->stepCount());
    for (const TraceIndex node : cursor.pathTo(end->nearest))
        detour.points.push_back(anchorOf(trace->nodes[node].shape));
    if (end->obstacle)
        detour.blocker = anchorOf(trace->nodes[end->obstacle->node].shape);
    return false;
}

} // namespace

Detour tryDetour(const Navigator& navigator, const PathQuery& query, const glm::dvec3& via,
                 const PathResult& direct)
{
    if (const auto place = navigator.standingPoint(via); !place && !query.settings.usesMesh())
        return {.blocker = via, .verdict = "the agent cannot stand there: " + place.error().message};
    // The cheapest way of the same kind as the path that it is measured against.
    const SearchSettings settings = query.settings.usesMesh() ? query.settings : SearchSettings();
    Detour detour;
    if (!addLeg(detour, navigator, {query.from, via, settings, nullptr, query.progress},
                "no way leads there") ||
        !addLeg(detour, navigator, {via, query.to, settings, nullptr, query.progress},
                "no way leads on from there"))
        return detour;
    const double extra = *detour.cost - direct.cost;
    detour.verdict = "that way costs " + formatRounded(*detour.cost);
    if (std::abs(extra) < sameCost)
        detour.verdict += ", the same: the search broke the tie the other way";
    else
        detour.verdict += fmt::format(", which is {} {}", formatRounded(std::abs(extra)),
                                      extra > 0 ? "more" : "less: these settings missed it");
    return detour;
}

std::optional<double> cheaperCostThan(const PathResult& result, const Navigator& navigator,
                                      const PathQuery& query)
{
    if (!result.found || result.optimal || query.settings.algorithm == Algorithm::Octree)
        return std::nullopt;
    double cheapest = result.cost;
    for (const Algorithm algorithm : {Algorithm::AStar, Algorithm::AnyAngle, Algorithm::Funnel}) {
        if (const SearchSettings other{algorithm};
            other != query.settings && other.usesMesh() == query.settings.usesMesh()) {
            const PathResult path =
                navigator.findPath({query.from, query.to, other, nullptr, query.progress});
            cheapest = path.found ? std::min(cheapest, path.cost) : cheapest;
        }
    }
    return cheapest < result.cost - sameCost ? std::optional(cheapest) : std::nullopt;
}

std::string describe(const SearchSettings& settings)
{
    if (settings.algorithm == Algorithm::Dijkstra)
        return "Dijkstra";
    if (settings.algorithm == Algorithm::Octree)
        return "Octree";
    if (settings.usesMesh())
        return settings.algorithm == Algorithm::Funnel ? "Funnel" : "Any-angle";
    const bool isAStar = settings.algorithm == Algorithm::AStar;
    return fmt::format("{}, {}{}",
                       isAStar                                   ? "A*"
                       : settings.algorithm == Algorithm::Greedy ? "Greedy"
                                                                 : "Jump points",
                       heuristicNames[static_cast<std::size_t>(settings.heuristic)],
                       isAStar && settings.weight != 1 ? ", weight " + formatRounded(settings.weight) : "");
}

std::string describeLoss(const SearchSettings& settings, double cost, double cheapest)
{
    if (settings.usesMesh())
        return fmt::format("the {} search finds a path that costs {} ({}%) less, {}",
                           settings.algorithm == Algorithm::Funnel ? "any-angle" : "funnel",
                           formatRounded(cost - cheapest), formatRounded(100 * (cost - cheapest) / cost, 1),
                           formatRounded(cheapest));
    return fmt::format("{} gave up the shortest path: it costs {} ({}%) more than the cheapest, {}",
                       settings.algorithm == Algorithm::Greedy ? "greedy search"
                                                               : "weight " + formatRounded(settings.weight),
                       formatRounded(cost - cheapest), formatRounded(100 * (cost - cheapest) / cheapest, 1),
                       formatRounded(cheapest));
}

} // namespace waywright
