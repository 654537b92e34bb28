#include "core/navigation/grid/grid_navigator.h"

#include "core/base/text.h"
#include "core/search/trace_recorder.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace waywright {
namespace {

/// Rounds costs up to multiples of 2^-36, whose sums are exact in any order. Equal ways then tie,
/// instead of improving on each other by a rounding error.
GridNavigator::MoveCosts moveCostsOf(double factor)
{
    constexpr double unit = 0x1p-36;
    const double straight = std::ceil(factor / unit) * unit;
    // Coarser, so that a diagonal at cost 3 equals three at cost 1, and likewise for halves and quarters.
    const double diagonal = std::ceil(std::numbers::sqrt2 / 0x1p-30) * 0x1p-30;
    return {straight, std::ceil(straight * diagonal / unit) * unit};
}

Priority priorityOf(const SearchSettings& settings)
{
    return {settings.algorithm == Algorithm::Greedy ? 0.0 : 1.0,
            settings.algorithm == Algorithm::AStar ? settings.weight : 1.0};
}

double estimate(Heuristic heuristic, const glm::ivec3& apart, const GridNavigator::MoveCosts& costs)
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
    const Priority priority = priorityOf(query.settings);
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
        : m_navigator(navigator), m_grid(navigator.grid()), m_cells(m_grid.cells()), m_goal(goal),
          m_goalCell(goalCell), m_heuristic(settings.heuristic),
          m_scale(settings.algorithm == Algorithm::Dijkstra ? MoveCosts{} : navigator.m_cheapest)
    {
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_cells.size(); }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_goal; }
    [[nodiscard]] Shape shapeOf(NodeId node) const { return CellShape{m_cells[node].position}; }
    [[nodiscard]] auto blockedMoves(NodeId node) const { return m_navigator.blockedMovesFrom(node); }

    [[nodiscard]] double heuristic(NodeId node) const
    {
        return estimate(m_heuristic, m_goalCell - m_grid.columnOf(node), m_scale);
    }

    /// On open ground, these are the cells two rows either way.
    [[nodiscard]] std::array<NodeId, 2> soonReachedFrom(NodeId node) const
    {
        constexpr NodeId twoRows = 2 * Chunk::side;
        const auto last = static_cast<NodeId>(nodeCount() - 1);
        return {std::min(node - twoRows, last), std::min(node + twoRows, last)};
    }
    [[nodiscard]] const void* addressOf(NodeId node) const { return m_grid.addressOf(node); }

    template <typename Visit>
    void forEachSuccessor(NodeId node, Visit visit) const
    {
        const bool isNearProp = m_navigator.m_barriers.isNear(node);
        const Surcharges* surcharges = m_navigator.m_surcharges.get();
        for (const NavGrid::Move move : m_grid.movesFrom(node)) {
            if (isNearProp && m_navigator.m_barriers.between(node, move.target) >= 0)
                continue;
            const bool isSurcharged = surcharges != nullptr && surcharges->at(move.target) != 1;
            visit(move.target, isSurcharged
                                   ? moveCostsOf(m_navigator.costFactorOf(move.target))[move.isDiagonal]
                                   : m_navigator.m_moveCosts[m_grid.groundOf(move.target)][move.isDiagonal]);
        }
    }

private:
    const GridNavigator& m_navigator;
    const NavGrid& m_grid;
    std::span<const NavGrid::Cell> m_cells;
    NodeId m_goal;
    glm::ivec3 m_goalCell;
    Heuristic m_heuristic;
    MoveCosts m_scale;
};

class GridNavigator::JumpSpace {
public:
    JumpSpace(const GridNavigator& navigator, const JumpGrid& jumps, const BestFirstSearch& search,
              NodeId goal, Heuristic heuristic)
        : m_navigator(navigator), m_jumps(jumps), m_search(search),
          m_goalCell(navigator.grid().cells()[goal].position), m_goal(jumps.nodeAt(m_goalCell)),
          m_heuristic(heuristic), m_costs(moveCostsOf(navigator.costFactorOf(goal)))
    {
    }

    [[nodiscard]] std::size_t nodeCount() const { return m_jumps.nodeCount(); }
    [[nodiscard]] bool isGoal(NodeId node) const { return node == m_goal; }
    [[nodiscard]] Shape shapeOf(NodeId node) const { return CellShape{m_jumps.cellOf(node)}; }
    [[nodiscard]] auto blockedMoves(NodeId node) const
    {
        return m_navigator.blockedMovesFrom(m_navigator.grid().nodeAt(m_jumps.cellOf(node)));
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

std::shared_ptr<const GridNavigator> GridNavigator::build(const VoxelMap& voxels, const Materials& materials,
                                                          const Agent& agent, Progress* progress)
{
    auto grid = NavGrid::build(voxels, materials, agent, progress);
    return grid ? std::make_shared<GridNavigator>(voxels, materials, std::move(*grid)) : nullptr;
}

GridNavigator::GridNavigator(VoxelMap voxels, Materials materials, NavGrid grid)
    : m_voxels(std::move(voxels)), m_materials(std::move(materials)),
      m_grid(std::make_shared<NavGrid>(std::move(grid)))
{
    for (const Material& material : m_materials) {
        m_costFactors[material.id] = material.cost;
        m_moveCosts[material.id] = moveCostsOf(material.cost);
    }
    findCheapest();
}

void GridNavigator::findCheapest()
{
    double cheapest = Material::highestCost;
    for (NodeId node = 0; node < grid().cells().size(); ++node)
        cheapest = std::min(cheapest, costFactorOf(node));
    m_cheapest = moveCostsOf(cheapest);
}

double GridNavigator::costFactorOf(NodeId node) const
{
    return m_costFactors[grid().cells()[node].ground] * (m_surcharges ? m_surcharges->at(node) : 1);
}

std::shared_ptr<const Navigator> GridNavigator::blockedBy(std::span<const Obstacle> obstacles) const
{
    auto blocked = std::make_shared<GridNavigator>(*this);
    blocked->m_barriers.add(grid(), obstacles);
    blocked->m_jumpGrids = std::make_shared<JumpGrids>();
    return blocked;
}

std::shared_ptr<const Navigator> GridNavigator::withCosts(std::span<const CostArea> areas) const
{
    auto priced = std::make_shared<GridNavigator>(*this);
    priced->m_surcharges = areas.empty() ? nullptr : std::make_shared<Surcharges>(grid(), areas);
    priced->findCheapest();
    priced->m_jumpGrids = std::make_shared<JumpGrids>();
    return priced;
}

Result<NodeId> GridNavigator::nodeUnder(const glm::dvec3& point) const
{
    Result<NodeId> node = grid().nodeAt(cellAt(point));
    if (*node == noNode)
        node = findFooting(m_voxels, m_materials, grid().body(), point).map([this](const glm::ivec3& cell) {
            return grid().nodeAt(cell);
        });
    if (const int obstacle = node ? m_barriers.between(*node, *node) : -1; obstacle >= 0)
        return failure({}, fmt::format("{} is taken up by the prop {}", formatPoint(point),
                                       m_barriers.names()[obstacle]));
    return node;
}

Result<glm::dvec3> GridNavigator::standingPoint(const glm::dvec3& point) const
{
    return nodeUnder(point).map([this](NodeId node) { return footOf(grid().cells()[node].position); });
}

std::vector<glm::dvec3> GridNavigator::standingPointsIn(const CellBox& box) const
{
    std::vector<glm::dvec3> points;
    grid().forEachCellIn(box, [&](const glm::ivec3& cell) {
        if (const NodeId node = grid().nodeAt(cell); m_barriers.between(node, node) < 0)
            points.push_back(footOf(cell));
    });
    return points;
}

std::vector<glm::dvec3> GridNavigator::movesFrom(const glm::dvec3& point) const
{
    std::vector<glm::dvec3> ends;
    const NodeId node = grid().nodeAt(cellAt(point));
    if (node == noNode)
        return ends;
    ends.reserve(grid().movesFrom(node).size());
    for (const NavGrid::Move move : grid().movesFrom(node)) {
        if (m_barriers.between(node, move.target) < 0)
            ends.push_back(footOf(grid().cells()[move.target].position));
    }
    return ends;
}

std::vector<BlockedMove> GridNavigator::blockedMovesFrom(NodeId node) const
{
    std::vector<BlockedMove> blocked = grid().blockedMovesFrom(node);
    for (const NavGrid::Move move : grid().movesFrom(node)) {
        if (const int obstacle = m_barriers.between(node, move.target); obstacle >= 0)
            blocked.push_back({CellShape{grid().cells()[move.target].position}, Rejection::Prop, obstacle});
    }
    return blocked;
}

const Result<JumpGrid>& GridNavigator::jumpGridAt(int height) const
{
    const std::scoped_lock lock(m_jumpGrids->mutex);
    auto& known = m_jumpGrids->byHeight;
    return known.contains(height) ? known.at(height)
                                  : known.emplace(height, buildJumpGrid(height)).first->second;
}

Result<JumpGrid> GridNavigator::buildJumpGrid(int height) const
{
    const std::span<const NavGrid::Cell> cells = grid().cells();
    std::vector<glm::ivec3> freeCells;
    CellBox bounds;
    for (NodeId node = 0; node < cells.size(); ++node) {
        const glm::ivec3& cell = cells[node].position;
        // On flat ground, a prop bars just the moves that a wall in its cells would.
        if (cell.y != height || m_barriers.between(node, node) >= 0)
            continue;
        for (const NavGrid::Move move : grid().movesFrom(node)) {
            const glm::ivec3& to = cells[move.target].position;
            if (to.y != height || costFactorOf(move.target) != costFactorOf(node))
                return failure({}, fmt::format("the ground's {} changes at {}",
                                               to.y != height ? "height" : "cost", formatPoint(footOf(to))));
        }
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
        goal ? grid().cells()[*goal].position
             : glm::clamp(cellAt(query.to), VoxelMap::limits.min, VoxelMap::limits.max);
    const Space space(*this, goal.value_or(noNode), goalCell, query.settings);
    const Priority priority = priorityOf(query.settings);
    if (query.trace != nullptr) {
        const GridBody& body = grid().body();
        *query.trace = {.priority = priority,
                        .goal = CellShape{goalCell},
                        .limits = {body.stepUp, body.drop, body.height},
                        .props = m_barriers.names()};
    }
    const JumpGrid* jumps = nullptr;
    std::string fallback;
    if (goal && query.settings.algorithm == Algorithm::JumpPoints) {
        const int height = grid().cells()[*start].position.y;
        if (const Result<JumpGrid>& flat = jumpGridAt(height); flat && goalCell.y == height)
            jumps = &*flat;
        else
            fallback = "jump point search fell back to A*: " +
                       (flat ? "the goal is at another height" : flat.error().message);
    }
    const SearchOutcome outcome =
        jumps != nullptr ? searchIn(JumpSpace(*this, *jumps, search, *goal, query.settings.heuristic), search,
                                    jumps->nodeAt(grid().cells()[*start].position), query)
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
    for (const NodeId node : path) {
        const glm::dvec3 point = footOf(grid().cells()[node].position);
        if (!result.points.empty()) {
            const bool isDiagonal = point.x != result.points.back().x && point.z != result.points.back().z;
            result.cost += costFactorOf(node) * (isDiagonal ? std::numbers::sqrt2 : 1);
        }
        result.points.push_back(point);
    }
}

} // namespace waywright
