#pragma once

#include "core/navigation/agent.h"
#include "core/simulation/happening.h"
#include "core/simulation/sense_context.h"
#include "core/simulation/walker.h"

namespace waywright {

/// A search for an NPC, and what it walks if there is a path.
struct Way {
    PathRequest request;
    std::string reason;
    std::vector<glm::dvec3> points;
    std::vector<Crossing> crossings;
    bool isOnCheapestGround = false; ///< These two are as in `PathResult`.
    double cost = 0;
    std::size_t work = 0; ///< In nodes, of all the searches that it took.
};

/// Searches as the agent's `search` says, by the rules in docs/navigation/navmesh.md. `search` takes an
/// algorithm and gives a `Way` or a `PathResult`.
template <typename Search, typename IsFound>
auto searchAsAgent(const Agent& agent, bool hasLinks, Search search, IsFound isFound)
{
    using enum Agent::Search;
    if (agent.search == AStar || agent.gait.flies)
        return search(agent.search == AStar ? Algorithm::AStar : Algorithm::Octree);
    auto onMesh = search(agent.search == Funnel ? Algorithm::Funnel : Algorithm::AnyAngle);
    // The grid lets a wide agent overhang a ledge, so it may have a way that the mesh has not.
    if (agent.search != Auto || (isFound(onMesh) ? onMesh.isOnCheapestGround : agent.radius <= 0.5))
        return onMesh;
    auto onGrid = search(Algorithm::AStar);
    if (isFound(onGrid) ? !hasLinks || !isFound(onMesh) : !isFound(onMesh))
        return onGrid;
    // The mesh may take a link that the grid has no cell for, and only the grid weighs costs exactly.
    auto byFunnel = search(Algorithm::Funnel);
    return isFound(onGrid) && onGrid.cost < byFunnel.cost ? onGrid : byFunnel;
}

struct AgentPath : PathResult {
    Algorithm algorithm = Algorithm::AStar; ///< That gave it.
};

/// On any kind of level.
AgentPath findPathAsAgent(const Navigator& navigator, const Agent& agent, const glm::dvec3& from,
                          const glm::dvec3& to);
std::optional<glm::dvec3> nearestReachableByAgent(const Navigator& navigator, const Agent& agent,
                                                  const glm::dvec3& from, const glm::dvec3& goal);

/// From just where an NPC stands, to the goal's standing point.
Way findWay(const std::shared_ptr<const Navigator>& navigator, const Agent& agent, const glm::dvec3& from,
            const glm::dvec3& goal);

/// The same for a walker on voxels, by A*.
Way findWayOnGrid(const std::shared_ptr<const Navigator>& navigator, const glm::dvec3& from,
                  const glm::dvec3& goal, Toll toll = {});

// What `path_cost` gives: for many goals by one search, and for one.
PathCosts findCostsFor(const SenseContext& context, std::vector<glm::dvec3> goals,
                       const Value& watcher = Value::ofEntity(nobody), double limit = HUGE_VAL);
PathResult findCheapestFor(const SenseContext& context, const glm::dvec3& goal, const Value& watcher);

} // namespace waywright
