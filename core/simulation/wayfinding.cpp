#include "core/simulation/wayfinding.h"
#include "core/navigation/nearest_place.h"

namespace waywright {
namespace {

/// A point on the line between two cells, moved by a hair into the one that it stands in. Others take a
/// body's footing for a goal, and find its cell by rounding down.
glm::dvec3 withinItsCell(const Navigator& navigator, const glm::dvec3& point)
{
    constexpr double hair = 1e-4;
    const auto choicesFor = [](double at) {
        const double line = std::round(at);
        return std::abs(at - line) < 20 * hair ? std::array{line, line - hair} : std::array{at, at};
    };
    const std::array xs = choicesFor(point.x);
    const std::array zs = choicesFor(point.z);
    for (int choice = 0; choice < 4 && (xs[0] != xs[1] || zs[0] != zs[1]); ++choice) {
        if (const glm::dvec3 moved(xs[choice % 2], point.y, zs[choice / 2]);
            navigator.standingPoint(moved) == footOf(cellAt(moved)))
            return moved;
    }
    return point;
}

Way searchMesh(const PathRequest& request)
{
    const PathResult path = request.navigator->findPath({request.from, request.to, {request.algorithm}});
    Way way{request, path.reason, {request.from}, {}, path.isOnCheapestGround, path.cost};
    way.request.found = path.found;
    auto crossing = path.crossings.begin();
    for (std::size_t end = 0; end < path.points.size(); ++end) {
        const glm::dvec3 from = way.points.back();
        const glm::dvec3 to = withinItsCell(*request.navigator, path.points[end]);
        const bool isCrossing = crossing != path.crossings.end() && crossing->end == end;
        if (isCrossing && crossing->kind != NavLink::Kind::Ledge)
            way.leaps.push_back({from, to, crossing->kind});
        crossing += isCrossing ? 1 : 0;
        // A body holds the whole of its move, and finishes it before it takes a new path.
        const int moves =
            isCrossing || from.y != to.y
                ? 1
                : static_cast<int>(std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.z - from.z))));
        for (int move = 1; move < moves; ++move)
            way.points.push_back(
                withinItsCell(*request.navigator,
                              from + (to - from) * static_cast<double>(move) / static_cast<double>(moves)));
        if (to != from)
            way.points.push_back(to);
    }
    return way;
}

Way searchGridFromAnywhere(std::shared_ptr<const Navigator> navigator, const glm::dvec3& from,
                           const glm::dvec3& goal)
{
    const glm::dvec3 entry = stepOntoGrid(*navigator, from).value_or(from);
    Way way = findWayOnGrid(std::move(navigator), entry, goal);
    if (!way.request.found && way.request.navigator->hasLinks())
        way.reason += "; astar takes no links";
    if (way.request.found && entry != from)
        way.points.insert(way.points.begin(), from);
    return way;
}

} // namespace

Way findWayOnGrid(std::shared_ptr<const Navigator> navigator, const glm::dvec3& from, const glm::dvec3& goal)
{
    PathResult path = navigator->findPath({from, goal});
    return {.request = {from, goal, path.found, std::move(navigator)},
            .reason = std::move(path.reason),
            .points = std::move(path.points),
            .cost = path.cost};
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
    if (agent.search == Auto && agent.radius > 0.5 && navigator.hasChoiceOfSearch())
        tryWith(Algorithm::AStar);
    return nearest.place();
}

Way findWay(const std::shared_ptr<const Navigator>& navigator, const Agent& agent, const glm::dvec3& from,
            const glm::dvec3& goal)
{
    const auto search = [&](Algorithm algorithm) {
        return algorithm == Algorithm::AStar
                   ? searchGridFromAnywhere(navigator, from, goal)
                   : searchMesh(
                         {from, navigator->standingPoint(goal).value_or(goal), false, navigator, algorithm});
    };
    return searchAsAgent(agent, navigator->hasLinks(), search,
                         [](const Way& way) { return way.request.found; });
}

std::optional<glm::dvec3> stepOntoGrid(const Navigator& navigator, const glm::dvec3& point)
{
    if (const glm::dvec3 middle = footOf(cellAt(point)); navigator.standingPoint(point) == middle)
        return middle;
    const std::vector<glm::dvec3> ends = navigator.movesFrom(point);
    const auto nearest =
        std::ranges::min_element(ends, {}, [&](const glm::dvec3& end) { return glm::distance(end, point); });
    return nearest == ends.end() ? std::nullopt : std::optional(*nearest);
}

std::vector<glm::dvec3> walkOntoGrid(const std::shared_ptr<const Navigator>& navigator,
                                     const glm::dvec3& point, const Walker::Gate& mayMove)
{
    constexpr int reach = 3;
    if (const glm::dvec3 middle = footOf(cellAt(point)); navigator->standingPoint(point) == middle)
        return point == middle ? std::vector{point} : std::vector{point, middle};
    std::vector<glm::dvec3> ends = navigator->standingPointsIn(CellBox::ofCell(cellAt(point)).grown(reach));
    std::ranges::stable_sort(ends, {}, [&](const glm::dvec3& end) { return glm::distance(end, point); });
    for (const glm::dvec3& end : ends) {
        const Way way = searchMesh({point, end, false, navigator, Algorithm::AnyAngle});
        if (way.request.found && way.leaps.empty() && way.points.size() <= 3 * reach &&
            std::ranges::adjacent_find(way.points, std::not_fn(mayMove)) == way.points.end())
            return way.points;
    }
    return {};
}

std::vector<glm::dvec3> joinedOverGrid(const Navigator& navigator, std::vector<glm::dvec3> start,
                                       std::span<const glm::dvec3> rest)
{
    const auto exit = stepOntoGrid(navigator, rest.front());
    const PathResult between =
        exit && !start.empty() ? navigator.findPath({start.back(), *exit}) : PathResult();
    if (!between.found)
        return {};
    start.insert(start.end(), between.points.begin() + 1, between.points.end());
    start.insert(start.end(), rest.begin() + (*exit == rest.front() ? 1 : 0), rest.end());
    return start;
}

} // namespace waywright
