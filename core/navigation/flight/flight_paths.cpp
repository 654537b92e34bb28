#include "core/navigation/flight/flight_paths.h"

#include "core/navigation/flight/cell_search.h"
#include "core/navigation/flight/octant_search.h"
#include "core/navigation/nearest_place.h"
#include "core/search/trace.h"

namespace waywright {

PathResult findFlightPath(const FreeSpace& space, const PathQuery& query)
{
    const auto from = space.place(query.from);
    if (!from)
        return {.reason = "the start " + from.error().message};
    const auto to = space.place(query.to);
    if (!to)
        return {.reason = "the goal " + to.error().message};

    const Algorithm algorithm = query.settings.algorithm;
    const PathQuery placed{*from, *to, query.settings, query.trace, query.progress};
    PathResult path = query.settings.usesMesh() ? searchOctants(space, placed) : searchCells(space, placed);
    if (algorithm == Algorithm::JumpPoints)
        path.fallback = "jump point search fell back to A*: the agent flies";
    else if (query.settings.usesMesh() && algorithm != Algorithm::Octree)
        path.fallback = "an agent that flies has no navmesh, so the octree was searched";

    const FlightBody& body = space.body();
    for (glm::dvec3& point : path.points)
        point = body.feetAt(point);
    path.cost *= body.scale.size;
    if (query.trace != nullptr && body.scale.size != 1)
        scaleToUnits(*query.trace, body.scale.size);
    return path;
}

PathCosts findFlightCosts(const FreeSpace& space, const CostQuery& query)
{
    const double size = space.body().scale.size;
    const auto from = space.place(query.from);
    if (!from)
        return {std::vector(query.goals.size(), HUGE_VAL)};
    CostQuery placed{.from = *from, .limit = query.limit / size};
    placed.goals.reserve(query.goals.size());
    for (const glm::dvec3& goal : query.goals)
        placed.goals.push_back(space.place(goal).value_or(space.body().bounds.min - 2.0));
    PathCosts found = findCostsOverOctants(space, placed);
    for (double& cost : found.costs)
        cost = cost <= placed.limit ? cost * size : HUGE_VAL;
    return found;
}

std::optional<glm::dvec3> nearestInFlight(const FreeSpace& space, const PathQuery& query)
{
    const auto from = space.place(query.from);
    if (!from)
        return std::nullopt;
    const FlightBody& body = space.body();
    const glm::dvec3 goal = body.pointOf(query.to);
    NearestPlace nearest(*from, goal);
    floodOctants(space, *from, [&](NodeId octant) {
        const Aabb room = body.roomIn(space.cellsOf(octant));
        nearest.consider(glm::clamp(goal, room.min, room.max));
        return nearest.distance() > 0;
    });
    return nearest.place() ? std::optional(body.feetAt(*nearest.place())) : std::nullopt;
}

Result<glm::dvec3> hoveringPoint(const FreeSpace& space, const glm::dvec3& feet)
{
    return space.place(feet).map([&](const glm::dvec3& point) { return space.body().feetAt(point); });
}

} // namespace waywright
