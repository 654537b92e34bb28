#include "core/navigation/flight/cell_search.h"

#include "core/navigation/flight/octant_search.h"
#include "core/search/trace_recorder.h"

#include <glm/geometric.hpp>

#include <unordered_map>

namespace waywright {
namespace {

/// The lengths of moves along 1, 2 and 3 axes. As on the grid, they are multiples of 2^-36, so ways tie
/// exactly.
constexpr std::array<double, 4> moveLengths{0, 1, 97184016000 * 0x1p-36, 119025625177 * 0x1p-36};

constexpr glm::ivec3 stepOf(int index)
{
    return {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
}

struct CellMove {
    unsigned needs = 0; ///< A bit for each of the 27 steps whose cell must be free.
    double length = 0;
};

constexpr std::array<CellMove, 27> cellMoves = [] {
    std::array<CellMove, 27> moves{};
    for (int index = 0; index < 27; ++index) {
        const glm::ivec3 step = stepOf(index);
        for (int other = 0; other < 27; ++other) {
            const glm::ivec3 part = stepOf(other);
            if ((part.x == 0 || part.x == step.x) && (part.y == 0 || part.y == step.y) &&
                (part.z == 0 || part.z == step.z))
                moves[index].needs |= 1U << other;
        }
        moves[index].length = moveLengths[step.x * step.x + step.y * step.y + step.z * step.z];
    }
    return moves;
}();

/// An airspace has far too many cells to number, so they are numbered a brick at a time as the search nears.
class CellSpace {
public:
    CellSpace(const FreeSpace& space, const PathQuery& query)
        : m_space(space), m_query(query), m_goalCell(cellAt(query.to)), m_start(nodeAt(cellAt(query.from))),
          m_goal(nodeAt(m_goalCell))
    {
    }

    [[nodiscard]] NodeId start() const { return m_start; }
    [[nodiscard]] NodeId goal() const { return m_goal; }
    [[nodiscard]] std::size_t nodeCount() const { return m_bricks.size() * cellsABrick; }
    /// Also true once it is clear that no way leads there, or the search would fill all the sky.
    [[nodiscard]] bool isGoal(NodeId node) const
    {
        constexpr std::size_t bricksBeforeDoubt = 512;
        return node == m_goal || (m_bricks.size() > bricksBeforeDoubt && !std::exchange(m_hasAsked, true) &&
                                  !searchOctants(m_space, {m_query.from, m_query.to}).found);
    }
    [[nodiscard]] glm::ivec3 cellOf(NodeId node) const
    {
        return m_bricks[node / cellsABrick].corner + placeOf(node);
    }
    [[nodiscard]] Shape shapeOf(NodeId node) const
    {
        const glm::ivec3& block = m_space.body().block;
        return CellShape{cellOf(node) + glm::ivec3((block.x - 1) / 2, 0, (block.z - 1) / 2)};
    }

    [[nodiscard]] double heuristic(NodeId node) const
    {
        const glm::ivec3 apart = glm::abs(m_goalCell - cellOf(node));
        if (m_query.settings.algorithm == Algorithm::Dijkstra)
            return 0;
        if (m_query.settings.heuristic == Heuristic::Euclidean)
            return glm::length(glm::dvec3(apart));
        const int most = std::max(apart.x, std::max(apart.y, apart.z));
        const int least = std::min(apart.x, std::min(apart.y, apart.z));
        const int middle = apart.x + apart.y + apart.z - most - least;
        return (most - middle) + (middle - least) * moveLengths[2] + least * moveLengths[3];
    }

    [[nodiscard]] std::size_t numberAround(NodeId node) const
    {
        const NodeId own = node / cellsABrick;
        const glm::ivec3 place = placeOf(node);
        m_free = 0;
        for (int row = 0; row < 9; ++row)
            m_free |= (m_bricks[own].rows[place.y + row % 3][place.z + row / 3] >> place.x & 7U) << 3 * row;
        for (int index = 0; index < 27; ++index) {
            const glm::ivec3 next = place + stepOf(index);
            const glm::ivec3 across = (next >> sideBits) + 1;
            const int which = across.x + 3 * across.y + 9 * across.z;
            if (m_bricks[own].neighbours[which] == noNode) {
                const NodeId brick = brickAt(m_bricks[own].corner + next);
                m_bricks[own].neighbours[which] = brick;
            }
            m_around[index] = numberIn(m_bricks[own].neighbours[which], next);
        }
        return nodeCount();
    }

    template <typename Visit>
    void forEachSuccessor(NodeId /*node*/, Visit visit) const
    {
        for (int index = 0; index < 27; ++index) {
            if (const auto& [needs, length] = cellMoves[index]; length > 0 && (m_free & needs) == needs)
                visit(m_around[index], length);
        }
    }

private:
    static constexpr int sideBits = 3;
    static constexpr int side = 1 << sideBits;
    static constexpr NodeId cellsABrick = side * side * side;

    struct Brick {
        glm::ivec3 corner{0};
        std::array<NodeId, 27> neighbours{};
        /// A bit for each free cell, of the brick and one more all round it.
        std::array<std::array<std::uint16_t, side + 2>, side + 2> rows{};
    };

    static glm::ivec3 placeOf(NodeId node)
    {
        return glm::ivec3(node, node >> sideBits, node >> 2 * sideBits) & (side - 1);
    }
    static NodeId numberIn(NodeId brick, const glm::ivec3& cell)
    {
        const glm::uvec3 place = cell & (side - 1);
        return brick * cellsABrick + (place.x | place.y << sideBits | place.z << 2 * sideBits);
    }

    [[nodiscard]] NodeId nodeAt(const glm::ivec3& cell) const { return numberIn(brickAt(cell), cell); }

    [[nodiscard]] NodeId brickAt(const glm::ivec3& cell) const
    {
        const auto [known, isNew] = m_numbers.try_emplace(keyOf(cell >> sideBits), m_bricks.size());
        if (!isNew)
            return known->second;
        Brick& brick = m_bricks.emplace_back(Brick{cell & ~(side - 1)});
        brick.neighbours.fill(noNode);
        const auto flip = [&](const CellBox& cells) {
            const CellBox box = cells.moved(1 - brick.corner);
            for (int y = box.min.y; y < box.max.y && box.min.x < box.max.x; ++y) {
                for (int z = box.min.z; z < box.max.z; ++z)
                    brick.rows[y][z] ^= static_cast<std::uint16_t>((1U << box.max.x) - (1U << box.min.x));
            }
        };
        const CellBox region =
            CellBox{brick.corner, brick.corner + side}.grown(1).intersected(m_space.body().cells);
        flip(region);
        m_space.forEachBlocked(region, flip);
        return known->second;
    }

    const FreeSpace& m_space;
    const PathQuery& m_query;
    mutable bool m_hasAsked = false;
    mutable std::vector<Brick> m_bricks;
    mutable std::unordered_map<std::uint64_t, NodeId> m_numbers;
    mutable std::array<NodeId, 27> m_around{}; ///< These two are of the node that is being expanded.
    mutable unsigned m_free = 0;
    glm::ivec3 m_goalCell;
    NodeId m_start;
    NodeId m_goal;
};

} // namespace

PathResult searchCells(const FreeSpace& space, const PathQuery& query)
{
    thread_local const auto search = std::make_unique<BestFirstSearch>();
    const CellSpace cells(space, query);
    const Priority priority = query.settings.priority();
    const auto searchWith = [&](auto observer) {
        return search->run(cells, cells.start(), priority, observer, query.progress);
    };
    if (query.trace != nullptr)
        *query.trace = {.priority = priority, .goal = cells.shapeOf(cells.goal())};
    const SearchOutcome outcome =
        query.trace != nullptr ? searchWith(TraceRecorder(cells, *query.trace)) : searchWith(Unobserved());
    if (outcome.path.empty() || outcome.path.back() != cells.goal())
        return {.reason = outcome.cancelled ? "the search was cancelled"
                                            : "no way leads from the start to the goal",
                .expanded = outcome.expanded};
    if (query.trace != nullptr)
        query.trace->found = true;

    PathResult path{
        .found = true, .expanded = outcome.expanded, .optimal = priority.hWeight <= priority.gWeight};
    path.points.reserve(outcome.path.size());
    const Aabb& bounds = space.body().bounds;
    glm::dvec3 last = cells.cellOf(outcome.path.front());
    for (const NodeId node : outcome.path) {
        const glm::dvec3 cell = cells.cellOf(node);
        path.points.push_back(glm::clamp(cell + 0.5, bounds.min, bounds.max));
        path.cost += glm::distance(std::exchange(last, cell), cell);
    }
    return path;
}

} // namespace waywright
