#pragma once

#include "core/base/progress.h"
#include "core/navigation/grid/column_table.h"
#include "core/navigation/grid/footing.h"
#include "core/navigation/nav_source.h"
#include "core/search/trace.h"

namespace waywright {

/// What a straight and a diagonal move onto ground of some cost factor cost.
using MoveCosts = std::array<double, 2>;

/// Rounds costs up to multiples of 2^-36, whose sums are exact in any order. Equal ways then tie, instead of
/// improving on each other by a rounding error.
MoveCosts moveCostsOf(double factor);

/// The cells where one agent can stand on one snapshot of a map, and its moves between them. It is made of
/// square tiles, which it shares with the grid before an edit wherever that edit does not reach. The rules
/// are in docs/navigation.md.
class NavGrid {
public:
    struct Cell {
        glm::ivec3 position; ///< The air cell that holds the agent's feet.
        double costFactor;
    };

    /// It shares tiles with `earlier`, which may be null. Gives null if it is cancelled.
    static std::shared_ptr<const NavGrid> build(NavSource source, const NavGrid* earlier = nullptr,
                                                Progress* progress = nullptr);

    explicit NavGrid(NavSource source);

    [[nodiscard]] const NavSource& source() const { return m_source; }

    [[nodiscard]] const GridBody& body() const { return m_body; }

    /// All nodes are below it. Each tile's numbers start on a page of their own, so some numbers are no
    /// node's.
    [[nodiscard]] std::size_t nodeLimit() const { return m_pages.size() * pageSize; }

    /// In order, and those that a prop takes too.
    [[nodiscard]] std::vector<NodeId> nodes() const;

    /// `noNode` if the voxels do not let the agent stand there.
    [[nodiscard]] NodeId nodeAt(const glm::ivec3& cell) const;

    [[nodiscard]] const Cell& cellOf(NodeId node) const { return pageOf(node).cells[node % pageSize]; }

    [[nodiscard]] double lowestCostFactor() const { return m_lowestCostFactor; }

    /// Whether a prop keeps the agent from standing there.
    [[nodiscard]] bool isTaken(NodeId node) const { return patternOf(node)->cost != 0; }

    /// The first of the source's obstacles that bars a move, or standing if the two cells are one; or -1.
    [[nodiscard]] int obstacleBetween(const glm::ivec3& from, const glm::ivec3& to) const;

    void forEachNodeIn(const CellBox& box, const std::function<void(NodeId)>& visit) const;

    /// Calls `visit(target, cost)` for each move, round the compass.
    template <typename Visit>
    void forEachMove(NodeId node, Visit visit) const
    {
        const double* costs = pageOf(node).costs;
        const Step* pattern = patternOf(node);
        for (const Step& step : std::span(pattern + 1, static_cast<std::size_t>(pattern->offset)))
            visit(node + static_cast<NodeId>(step.offset), costs[step.cost]);
    }

    /// With y = 0. It reads far less memory than `cellOf`.
    [[nodiscard]] glm::ivec3 columnOf(NodeId node) const { return {siteOf(node).x, 0, siteOf(node).z}; }

    /// Each of the eight directions in which there is no move, and why.
    [[nodiscard]] std::vector<BlockedMove> blockedMovesFrom(NodeId node) const;

private:
    class Builder;
    using Run = ColumnTable::Run;

    static constexpr NodeId pageSize = ColumnTable::side * ColumnTable::side;

    /// One move: the difference of the two nodes, and a place among the tile's costs. A cell's pattern starts
    /// with one that holds the number of its moves, and whether the cell is taken. Cells are numbered row by
    /// row, so most share their pattern with many others.
    struct Step {
        std::int32_t offset;
        std::uint32_t cost;

        bool operator==(const Step&) const = default;
    };

    struct Site {
        std::int16_t x;
        std::int16_t z;
        std::uint32_t pattern; ///< Where it starts among the tile's steps.
    };

    struct TileCells {
        std::shared_ptr<const ColumnTable> columns;
        std::vector<NodeId> placesOfRuns; ///< In `cells`, or `noNode`.
        std::vector<Cell> cells;
        double lowestCostFactor = Material::highestCost;
    };

    struct TileMoves {
        std::vector<Site> sites;
        std::vector<Step> steps;
        std::vector<double> costs;
    };

    struct Tile {
        glm::ivec2 square;
        NodeId firstNode = 0;
        std::shared_ptr<const TileCells> ground;
        std::shared_ptr<const TileMoves> moves;
    };

    /// Finds a square's tile. Grids with the same squares share one.
    struct Directory {
        glm::ivec2 low{0};
        glm::ivec2 size{0};
        std::vector<int> tiles; ///< -1 where there is none.
    };

    struct Page {
        const Site* sites;
        const Step* steps;
        const double* costs;
        const Cell* cells;
    };

    struct Column {
        std::span<const Run> runs;
        const NodeId* places = nullptr;
        const Cell* cells = nullptr;
        NodeId firstNode = 0;

        /// Null if the agent cannot stand on it.
        [[nodiscard]] const Cell* cellOn(const Run& run) const
        {
            return places[&run - runs.data()] != noNode ? cells + places[&run - runs.data()] : nullptr;
        }

        [[nodiscard]] NodeId nodeOf(const Cell& cell) const
        {
            return firstNode + static_cast<NodeId>(&cell - cells);
        }

        [[nodiscard]] const Run* runUnder(int y) const;
    };

    /// A move that the voxels allow.
    struct Way {
        NodeId target;
        const Cell* cell;
        bool isDiagonal;
    };

    [[nodiscard]] const Page& pageOf(NodeId node) const { return m_pages[node / pageSize]; }

    [[nodiscard]] const Site& siteOf(NodeId node) const { return pageOf(node).sites[node % pageSize]; }

    [[nodiscard]] const Step* patternOf(NodeId node) const
    {
        return pageOf(node).steps + siteOf(node).pattern;
    }

    /// -1 if there is none.
    [[nodiscard]] int tileAt(const glm::ivec2& square) const;
    [[nodiscard]] Column columnAt(int x, int z) const;
    /// `own` lies in a table of columns with rows of `rowLength`, and so do the eight round it.
    void findWays(const Column* own, std::ptrdiff_t rowLength, int y, std::vector<Way>& ways) const;
    [[nodiscard]] bool isBarredBy(std::size_t obstacle, const glm::ivec3& from, const glm::ivec3& to) const;
    [[nodiscard]] BlockedMove explainBlocked(const glm::ivec3& beside, int ceiling, bool isDiagonal) const;

    NavSource m_source;
    GridBody m_body;
    MaterialFilter m_walkable;
    std::vector<Aabb> m_obstacleBounds;
    std::shared_ptr<const Directory> m_directory;
    std::vector<Tile> m_tiles; ///< By z, then x, so that no tie of a search depends on the order of edits.
    std::vector<Page> m_pages;
    double m_lowestCostFactor = Material::highestCost;
};

} // namespace waywright
