#include "core/simulation/wayfinding.h"
#include "core/navigation/nearest_place.h"
#include "core/simulation/level_rules.h"

namespace waywright {
namespace {

/// As a count of nodes, the part of a search's time that does not depend on its length.
constexpr std::size_t workOfAnySearch = 30;

Way wayOf(const PathRequest& request, const glm::dvec3& from)
{
    PathResult path = request.navigator->findPath(
        {.from = request.from, .to = request.to, .settings = {request.algorithm}, .toll = request.toll});
    Way way{request,
            std::move(path.reason),
            std::move(path.points),
            std::move(path.crossings),
            path.isOnCheapestGround,
            path.cost,
            path.expanded + workOfAnySearch};
    way.request.found = path.found;
    if (path.found && way.points.front() != from) {
        way.points.insert(way.points.begin(), from);
        for (Crossing& crossing : way.crossings)
            ++crossing.end;
    }
    return way;
}

/// `point`, unless the grid has no cell there, as beside a prop. Then it is a cell in plain reach.
glm::dvec3 entryToGrid(const Navigator& navigator, const glm::dvec3& point)
{
    constexpr int farthest = 3;
    const WalkSurface& surface = *navigator.surface();
    const auto here = navigator.standingPoint(point) ? std::nullopt : surface.locate({point});
    if (!here)
        return point;
    std::vector<glm::dvec3> cells =
        navigator.standingPointsIn(CellBox::ofCell(cellAt(point)).grown(farthest));
    std::ranges::stable_sort(cells, {}, [&](const glm::dvec3& cell) { return glm::distance(cell, point); });
    const auto entry =
        std::ranges::find_if(cells, [&](const glm::dvec3& cell) { return surface.isClear(*here, cell); });
    return entry != cells.end() ? *entry : point;
}

glm::dvec3 startOfCosts(const SenseContext& context)
{
    const Walker& walker = context.actor().walker;
    return context.level().hasVoxels() && !walker.flies()
               ? entryToGrid(*context.navigator(), walker.nextFooting())
               : walker.nextFooting();
}

} // namespace

PathCosts findCostsFor(const SenseContext& context, std::vector<glm::dvec3> goals, const Value& watcher,
                       double limit)
{
    return context.navigator()->findCosts(
        {startOfCosts(context), std::move(goals), limit, context.rules().tollOfSight(context, watcher)});
}

PathResult findCheapestFor(const SenseContext& context, const glm::dvec3& goal, const Value& watcher)
{
    return context.navigator()->findPath(
        {.from = startOfCosts(context),
         .to = goal,
         .settings = {context.actor().walker.flies() ? Algorithm::Octree : Algorithm::AStar},
         .toll = context.rules().tollOfSight(context, watcher)});
}

Way findWayOnGrid(const std::shared_ptr<const Navigator>& navigator, const glm::dvec3& from,
                  const glm::dvec3& goal, Toll toll)
{
    Way way = wayOf(
        {entryToGrid(*navigator, from), goal, false, navigator, Algorithm::AStar, std::move(toll)}, from);
    if (!way.request.found)
        return way;
    // One who is on its way need not go back to the middle of its cell.
    const WalkSurface& surface = *navigator->surface();
    if (way.points.size() > 2 && way.points[1] != from && way.points[2].y == from.y &&
        way.points[1].y == from.y && (way.crossings.empty() || way.crossings.front().end > 2) &&
        glm::dot(way.points[1] - from, way.points[2] - way.points[1]) < 0) {
        if (const auto here = surface.locate({from}); here && surface.isClear(*here, way.points[2])) {
            way.points.erase(way.points.begin() + 1);
            for (Crossing& crossing : way.crossings)
                --crossing.end;
        }
    }
    if (const auto end = navigator->standingPoint(goal); end && *end != way.points.back())
        way.points.push_back(*end);
    return way;
}

AgentPath findPathAsAgent(const Navigator& navigator, const Agent& agent, const glm::dvec3& from,
                          const glm::dvec3& to)
{
    const auto search = [&](Algorithm algorithm) {
        return AgentPath{navigator.findPath({from, to, {algorithm}}), algorithm};
    };
    return navigator.hasChoiceOfSearch() ? searchAsAgent(agent, navigator.hasLinks(), search,
                                                         [](const AgentPath& path) { return path.found; })
                                         : search(Algorithm::AStar);
}

std::optional<glm::dvec3> nearestReachableByAgent(const Navigator& navigator, const Agent& agent,
                                                  const glm::dvec3& from, const glm::dvec3& goal)
{
    using enum Agent::Search;
    NearestPlace nearest(from, goal);
    const auto tryWith = [&](Algorithm algorithm) {
        if (const auto place = navigator.nearestReachable({from, goal, {algorithm}}))
            nearest.consider(*place);
    };
    tryWith(agent.search == AStar ? Algorithm::AStar : Algorithm::AnyAngle);
    // As in `searchAsAgent`.
    if (agent.search == Auto && agent.radius > 0.5 && !agent.gait.flies && navigator.hasChoiceOfSearch())
        tryWith(Algorithm::AStar);
    return nearest.place();
}

Way findWay(const std::shared_ptr<const Navigator>& navigator, const Agent& agent, const glm::dvec3& from,
            const glm::dvec3& goal)
{
    if (!navigator->hasChoiceOfSearch())
        return wayOf({from, goal, false, navigator}, from);
    std::size_t work = 0;
    const auto search = [&](Algorithm algorithm) {
        Way way =
            algorithm == Algorithm::AStar && !agent.gait.flies
                ? findWayOnGrid(navigator, from, goal)
                : wayOf({from, navigator->standingPoint(goal).value_or(goal), false, navigator, algorithm},
                        from);
        work += way.work;
        return way;
    };
    Way chosen =
        searchAsAgent(agent, navigator->hasLinks(), search, [](const Way& way) { return way.request.found; });
    chosen.work = work;
    return chosen;
}

} // namespace waywright
