#pragma once

#include "core/navigation/agent.h"
#include "core/simulation/happening.h"
#include "core/simulation/walker.h"

namespace waywright {

/// A search for an NPC, and what it walks if there is a path.
struct Way {
    PathRequest request;
    std::string reason;
    std::vector<glm::dvec3> points; ///< No move but a leap is longer than one on the grid.
    std::vector<Walker::Leap> leaps;
    bool isOnCheapestGround = false; ///< These two are as in `PathResult`.
    double cost = 0;
};

/// Searches as the agent's `search` says, by the rules in docs/navigation/navmesh.md. `search` takes an
/// algorithm and gives a `Way` or a `PathResult`.
template <typename Search, typename IsFound>
auto searchAsAgent(const Agent& agent, bool hasLinks, Search search, IsFound isFound)
{
    using enum Agent::Search;
    if (agent.search == AStar)
        return search(Algorithm::AStar);
    auto onMesh = search(agent.search == Funnel ? Algorithm::Funnel : Algorithm::AnyAngle);
    // The grid lets a wide agent overhang a ledge, so it may have a way that the mesh has not.
    if (agent.search != Auto || (isFound(onMesh) ? onMesh.isOnCheapestGround : agent.radius <= 0.5))
        return onMesh;
    auto onGrid = search(Algorithm::AStar);
    if (isFound(onGrid) ? !hasLinks || !isFound(onMesh) : !isFound(onMesh))
        return onGrid;
    // Only the mesh takes links, and only the grid is sure to weigh costs exactly.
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

/// From where an NPC stands, which need not be the middle of a cell, to the middle of the goal's.
Way findWay(const std::shared_ptr<const Navigator>& navigator, const Agent& agent, const glm::dvec3& from,
            const glm::dvec3& goal);

/// The same on the grid, and only from a cell of it.
Way findWayOnGrid(std::shared_ptr<const Navigator> navigator, const glm::dvec3& from, const glm::dvec3& goal);

inline bool isMiddleOfCell(const glm::dvec3& point)
{
    return point == footOf(cellAt(point));
}

/// The middle of the cell that holds `point`, or else the nearest that one move from it reaches.
std::optional<glm::dvec3> stepOntoGrid(const Navigator& navigator, const glm::dvec3& point);

/// The walk from `point` to the middle of its cell. If a prop has closed that to the grid, it is to the
/// nearest other that `mayMove` lets it reach. Empty if there is none.
std::vector<glm::dvec3> walkOntoGrid(const std::shared_ptr<const Navigator>& navigator,
                                     const glm::dvec3& point, const Walker::Gate& mayMove);

/// `start`, which ends on the grid, then the grid's moves to the first of `rest`, then `rest`. Empty if there
/// are none.
std::vector<glm::dvec3> joinedOverGrid(const Navigator& navigator, std::vector<glm::dvec3> start,
                                       std::span<const glm::dvec3> rest);

} // namespace waywright
