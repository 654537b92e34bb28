#include "core/navigation/grid/grid_navigator.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/navigation/grid/tolled_space.h"
#include "core/navigation/nearest_place.h"
#include "core/navigation/shortcuts.h"
#include "core/search/trace_recorder.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace waywright {
namespace {

double estimate(Heuristic heuristic, const glm::ivec3& apart, const MoveCosts& costs)
{
    const double dx = std::abs(apart.x);
    const double dz = std::abs(apart.z);
    if (heuristic == Heuristic::Euclidean)
        return std::sqrt(dx * dx + dz * dz) * costs[0];
    return std::abs(dx - dz) * costs[0] + std::min(dx, dz) * costs[1];
}

/// With the cells that were jumped over, so that the path reads like any other.
void addJumps(std::span<const NodeId> path, const JumpGrid& jumps, double costFactor, PathResult& result)
{
    int count = 1;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const glm::ivec3 apart = glm::abs(jumps.cellOf(path[i]) - jumps.cellOf(path[i - 1]));
        count += std::max(apart.x, apart.z);
        result.cost += costFactor * estimate(Heuristic::Octile, apart, {1, std::numbers::sqrt2});
    }
    result.points.reserve(count);
    glm::ivec3 cell = jumps.cellOf(path.front());
    for (const NodeId node : path) {
        for (const glm::ivec3 end = jumps.cellOf(node); cell != end; cell += glm::sign(end - cell))
            result.points.push_back(footOf(cell));
    }
    result.points.push_back(footOf(cell));
}

template <SearchSpace Space>
SearchOutcome searchIn(const Space& space, BestFirstSearch& search, NodeId start, const PathQuery& query)
{
    const Priority priority = query.settings.priority();
    if (query.trace == nullptr) {
        Unobserved nobody;
        return search.run(space, start, priority, nobody, query.progress);
    }
    TraceRecorder recorder(space, *query.trace);
    SearchOutcome outcome = search.run(space, start, priority, recorder, query.progress);
    query.trace->found = !outcome.path.empty();
    return outcome;
}

} // namespace

class GridNavigator::Space {
public:
    /// With `noNode` for a goal, it makes for `goalCell` and never gets there.
    Space(const GridNavigator& navigator, NodeId goal, const glm::ivec3& goalCell,
          const SearchSettings& settings)
        : m_navigator(navigator), m_grid(navigator.grid()), m_goal(goal), m_goalCell(goalCell),
          m_heuristic(settings.heuristic),
          m_scale(settings.algorithm == Algorithm::Dijkstra ? MoveCosts{}
                                                            : moveCostsOf(m_grid.lowestCostFactor()))
    {
        findShortcuts();
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_grid.nodeLimit(); }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_goal; }
    [[nodiscard]] Shape shapeOf(NodeId node) const { return CellShape{m_grid.cellOf(node).position}; }

    [[nodiscard]] auto blockedMoves(NodeId node) const { return m_grid.blockedMovesFrom(node); }

    [[nodiscard]] double heuristic(NodeId node) const
    {
        const glm::ivec3 column = m_grid.columnOf(node);
        double bound = boundBetween(column, m_goalCell);
        for (const Shortcut& shortcut : m_shortcuts)
            bound = std::min(bound, boundBetween(column, shortcut.from) + shortcut.rest);
        return bound;
    }

    /// On open ground, these are the cells two rows either way.
    [[nodiscard]] std::array<NodeId, 2> soonReachedFrom(NodeId node) const
    {
        constexpr NodeId twoRows = 2 * ColumnTable::side;
        const auto last = static_cast<NodeId>(nodeCount() - 1);
        return {std::min(node - twoRows, last), std::min(node + twoRows, last)};
    }
    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        m_navigator.forEachMove(node, visit);
    }

private:
    /// A link that is cheaper than walking, and a bound on the way from its start to the goal.
    struct Shortcut {
        glm::ivec3 from;
        glm::ivec3 to;
        double cost;
        double rest;
    };

    [[nodiscard]] double boundBetween(const glm::ivec3& from, const glm::ivec3& to) const
    {
        return estimate(m_heuristic, to - from, m_scale);
    }

    void findShortcuts()
    {
        for (const Arc& arc : m_navigator.m_arcs) {
            const glm::ivec3 from = m_grid.columnOf(arc.from);
            const glm::ivec3 to = m_grid.columnOf(arc.to);
            if (arc.cost < boundBetween(from, to))
                m_shortcuts.push_back({from, to, arc.cost, arc.cost + boundBetween(to, m_goalCell)});
        }
        settleShortcuts(m_shortcuts, [this](const Shortcut& first, const Shortcut& second) {
            return first.cost + boundBetween(first.to, second.from);
        });
        std::erase_if(m_shortcuts, [this](const Shortcut& shortcut) {
            return shortcut.rest >= boundBetween(shortcut.from, m_goalCell);
        });
    }

    const GridNavigator& m_navigator;
    std::vector<Shortcut> m_shortcuts;
    const NavGrid& m_grid;
    NodeId m_goal;
    glm::ivec3 m_goalCell;
    Heuristic m_heuristic;
    MoveCosts
        m_scale; ///< Of the cheapest ground, so that the heuristic stays admissible when costs are below 1.
};

class GridNavigator::JumpSpace {
public:
    JumpSpace(const GridNavigator& navigator, const JumpGrid& jumps, const BestFirstSearch& search,
              NodeId goal, Heuristic heuristic)
        : m_navigator(navigator), m_jumps(jumps), m_search(search), m_goalCell(navigator.positionOf(goal)),
          m_goal(jumps.nodeAt(m_goalCell)), m_heuristic(heuristic),
          m_costs(moveCostsOf(navigator.costFactorOf(goal)))
    {
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_jumps.nodeCount(); }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_goal; }
    [[nodiscard]] Shape shapeOf(NodeId node) const { return CellShape{m_jumps.cellOf(node)}; }
    [[nodiscard]] auto blockedMoves(NodeId node) const
    {
        return m_navigator.grid().blockedMovesFrom(m_navigator.grid().nodeAt(m_jumps.cellOf(node)));
    }
    [[nodiscard]] double heuristic(NodeId node) const
    {
        return estimate(m_heuristic, m_goalCell - m_jumps.cellOf(node), m_costs);
    }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const NodeId parent = m_search.parentOf(node);
        m_jumps.forEachJump(m_jumps.cellOf(parent == noNode ? node : parent), m_jumps.cellOf(node),
                            m_goalCell, [&](const glm::ivec3& to, int diagonalMoves, int straightMoves) {
                                visit(m_jumps.nodeAt(to),
                                      straightMoves * m_costs[0] + diagonalMoves * m_costs[1]);
                            });
    }

private:
    const GridNavigator& m_navigator;
    const JumpGrid& m_jumps;
    const BestFirstSearch& m_search;
    glm::ivec3 m_goalCell;
    NodeId m_goal;
    Heuristic m_heuristic;
    MoveCosts m_costs;
};

GridNavigator::GridNavigator(std::shared_ptr<const NavGrid> grid) : m_grid(std::move(grid))
{
    for (const NavLink& link : m_grid->source().links) {
        const auto from = nodeUnder(link.from);
        const auto to = nodeUnder(link.to);
        if (!from || !to || *from == *to)
            continue;
        const double length = lengthAlong(link.kind, positionOf(*from), positionOf(*to));
        const double cost = moveCostsOf(link.cost.value_or(length))[0];
        m_arcs.push_back({*from, *to, cost, link.kind});
        if (link.isTwoWay)
            m_arcs.push_back({*to, *from, cost, link.kind});
    }
    std::ranges::stable_sort(m_arcs, {}, [](const Arc& arc) { return std::pair(arc.from, arc.cost); });
}

std::shared_ptr<const Navigator> GridNavigator::blockedBy(std::span<const Obstacle> obstacles) const
{
    NavSource source = grid().source();
    source.obstacles.insert(source.obstacles.end(), obstacles.begin(), obstacles.end());
    return std::make_shared<GridNavigator>(NavGrid::build(std::move(source), &grid()));
}

Result<NodeId> GridNavigator::nodeUnder(const glm::dvec3& point) const
{
    const NavSource& source = grid().source();
    // A node has the body's height of air over it, so a point that near falls to it.
    Result<NodeId> node = noNode;
    for (int fall = 0; fall < grid().body().height && *node == noNode; ++fall)
        node = grid().nodeAt(cellAt(point) - glm::ivec3(0, fall, 0));
    if (*node == noNode)
        node = findFooting(source.voxels, source.materials, grid().body(), point, source.scale)
                   .map([this](const glm::ivec3& cell) { return grid().nodeAt(cell); });
    if (node && grid().isTaken(*node))
        return failure(
            {},
            fmt::format("{} is taken up by the prop {}", formatPoint(source.scale.toUnits(point)),
                        source.obstacles[grid().obstacleBetween(positionOf(*node), positionOf(*node))].name));
    return node;
}

std::optional<glm::dvec3> GridNavigator::nearestReachable(const PathQuery& query) const
{
    const auto start = nodeUnder(query.from);
    if (!start)
        return std::nullopt;
    NearestPlace nearest(query.from, query.to);
    std::vector<bool> isSeen(grid().nodeLimit());
    isSeen[*start] = true;
    for (std::vector<NodeId> pending{*start}; !pending.empty();) {
        const NodeId node = pending.back();
        pending.pop_back();
        nearest.consider(footOf(positionOf(node)));
        forEachMove(node, [&](NodeId next, double /*cost*/) {
            if (!isSeen[next])
                pending.push_back(next);
            isSeen[next] = true;
        });
    }
    return nearest.place();
}

Result<glm::dvec3> GridNavigator::standingPoint(const glm::dvec3& point) const
{
    return nodeUnder(point).map([this](NodeId node) { return footOf(positionOf(node)); });
}

std::vector<glm::dvec3> GridNavigator::standingPointsIn(const CellBox& box) const
{
    std::vector<glm::dvec3> points;
    grid().forEachNodeIn(box, [&](NodeId node) {
        if (!grid().isTaken(node))
            points.push_back(footOf(positionOf(node)));
    });
    return points;
}

const Result<JumpGrid>& GridNavigator::jumpGridAt(int height) const
{
    const std::scoped_lock lock(m_jumpGridsMutex);
    return m_jumpGrids.contains(height) ? m_jumpGrids.at(height)
                                        : m_jumpGrids.emplace(height, buildJumpGrid(height)).first->second;
}

Result<JumpGrid> GridNavigator::buildJumpGrid(int height) const
{
    if (hasLinks())
        return failure({}, "the level has links");
    std::vector<glm::ivec3> freeCells;
    CellBox bounds;
    for (const NodeId node : grid().nodes()) {
        const glm::ivec3& cell = positionOf(node);
        // On flat ground, a prop bars just the moves that a wall in its cells would.
        if (cell.y != height || grid().isTaken(node))
            continue;
        NodeId uneven = noNode;
        grid().forEachMove(node, [&](NodeId target, double /*cost*/) {
            if (uneven == noNode &&
                (positionOf(target).y != height || costFactorOf(target) != costFactorOf(node)))
                uneven = target;
        });
        if (uneven != noNode)
            return failure({},
                           fmt::format("the ground's {} changes at {}",
                                       positionOf(uneven).y != height ? "height" : "cost",
                                       formatPoint(grid().source().scale.footOfVoxel(positionOf(uneven)))));
        freeCells.push_back(cell);
        bounds = bounds.united(CellBox::ofCell(cell));
    }
    // A search keeps a record for every cell of the box, free or not.
    if (std::int64_t{bounds.size().x} * bounds.size().z >
        std::clamp<std::int64_t>(16 * std::ssize(freeCells), 1 << 22, 1 << 27))
        return failure({}, "the ground is spread too wide");
    return JumpGrid(bounds, freeCells);
}

PathResult GridNavigator::findPath(const PathQuery& query) const
{
    const auto start = nodeUnder(query.from);
    if (!start)
        return {.reason = "the start " + start.error().message};
    // With no place to stand at the goal, a trace can still show how near to it the agent gets.
    const auto goal = nodeUnder(query.to);
    if (!goal && query.trace == nullptr)
        return {.reason = "the goal " + goal.error().message};

    // Behind a pointer, or the search would look up the thread's storage at every step.
    thread_local const auto kept = std::make_unique<BestFirstSearch>();
    BestFirstSearch& search = *kept;
    const glm::ivec3 goalCell =
        goal ? positionOf(*goal) : glm::clamp(cellAt(query.to), VoxelMap::limits.min, VoxelMap::limits.max);
    const Space space(*this, goal.value_or(noNode), goalCell, query.settings);
    const Priority priority = query.settings.priority();
    if (query.trace != nullptr) {
        const GridBody& body = grid().body();
        *query.trace = {.priority = priority,
                        .goal = CellShape{goalCell},
                        .limits = {body.stepUp, body.drop, body.height},
                        .props = namesOf(grid().source().obstacles)};
    }
    const JumpGrid* jumps = nullptr;
    std::string fallback;
    if (goal && query.settings.algorithm == Algorithm::JumpPoints && !query.toll) {
        const int height = positionOf(*start).y;
        if (const Result<JumpGrid>& flat = jumpGridAt(height); flat && goalCell.y == height)
            jumps = &*flat;
        else
            fallback = "jump point search fell back to A*: " +
                       (flat ? "the goal is at another height" : flat.error().message);
    }
    const SearchOutcome outcome =
        jumps != nullptr ? searchIn(JumpSpace(*this, *jumps, search, *goal, query.settings.heuristic), search,
                                    jumps->nodeAt(positionOf(*start)), query)
        : query.toll     ? searchIn(TolledSpace(space, grid(), query.toll), search, *start, query)
                         : searchIn(space, search, *start, query);
    if (!goal)
        return {.reason = "the goal " + goal.error().message};
    PathResult result{
        .found = !outcome.path.empty(), .expanded = outcome.expanded, .fallback = std::move(fallback)};
    result.optimal = result.found && priority.hWeight <= priority.gWeight;
    if (!result.found)
        result.reason =
            outcome.cancelled ? "the search was cancelled" : "no way leads from the start to the goal";
    else if (jumps != nullptr)
        addJumps(outcome.path, *jumps, costFactorOf(*goal), result);
    else
        addMoves(outcome.path, result);
    return result;
}

void GridNavigator::addMoves(std::span<const NodeId> path, PathResult& result) const
{
    result.points.reserve(path.size());
    result.points.push_back(footOf(positionOf(path.front())));
    const int highestStep = std::min(grid().body().stepUp, grid().body().drop);
    for (std::size_t end = 1; end < path.size(); ++end) {
        const glm::ivec3 move = positionOf(path[end]) - positionOf(path[end - 1]);
        double cost = costFactorOf(path[end]) * (move.x != 0 && move.z != 0 ? std::numbers::sqrt2 : 1);
        const std::span<const Arc> arcs = arcsFrom(path[end - 1]);
        const auto arc = std::ranges::find(arcs, path[end], &Arc::to);
        bool isWalked = arc == arcs.end();
        if (!isWalked) {
            grid().forEachMove(path[end - 1], [&](NodeId target, double costOnFoot) {
                isWalked |= target == path[end] && costOnFoot <= arc->cost;
            });
        }
        if (!isWalked) {
            cost = arc->cost;
            result.crossings.push_back({end, arc->kind});
        } else if (std::abs(move.y) > highestStep) {
            result.crossings.push_back({end, NavLink::Kind::Ledge});
        }
        result.cost += cost;
        result.points.push_back(footOf(positionOf(path[end])));
    }
}

} // namespace waywright
