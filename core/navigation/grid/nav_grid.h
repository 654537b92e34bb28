#pragma once

#include "core/navigation/grid/column_table.h"
#include "core/navigation/grid/footing.h"
#include "core/search/trace.h"

namespace waywright {

/// The cells where one agent can stand on one snapshot of a map, and its moves between them.
/// The rules are in docs/navigation.md.
class NavGrid {
public:
    struct Cell {
        glm::ivec3 position; ///< The air cell that holds the agent's feet.
        MaterialId ground;
    };

    struct Move {
        NodeId target;
        std::uint32_t isDiagonal;
    };

    /// The moves from one cell, round the compass.
    class Moves {
    public:
        struct Iterator {
            NodeId from;
            const std::int32_t* step;

            Move operator*() const { return {from + static_cast<NodeId>(*step >> 1), *step & 1U}; }
            void operator++() { ++step; }
            bool operator==(const Iterator& other) const { return step == other.step; }
        };

        Moves(NodeId from, const std::int32_t* pattern) : m_from(from), m_pattern(pattern) {}

        [[nodiscard]] std::size_t size() const { return *m_pattern; }
        [[nodiscard]] Iterator begin() const { return {m_from, m_pattern + 1}; }
        [[nodiscard]] Iterator end() const { return {m_from, m_pattern + 1 + size()}; }

    private:
        NodeId m_from;
        const std::int32_t* m_pattern;
    };

    /// Gives nothing if it is cancelled.
    static std::optional<NavGrid> build(const VoxelMap& voxels, const Materials& materials,
                                        const Agent& agent, Progress* progress = nullptr);

    [[nodiscard]] std::span<const Cell> cells() const { return m_cells; }
    [[nodiscard]] const GridBody& body() const { return m_body; }

    /// `noNode` if the agent cannot stand there.
    [[nodiscard]] NodeId nodeAt(const glm::ivec3& cell) const;

    template <typename Visit>
    void forEachCellIn(const CellBox& box, Visit visit) const
    {
        const CellBox plan{{box.min.x, 0, box.min.z}, {box.max.x, 1, box.max.z}};
        plan.intersected(m_plan).forEachCell([&](const glm::ivec3& column) {
            for (const Run& run : m_columns.runsAt(column.x, column.z)) {
                if (run.top >= box.min.y && run.top < box.max.y && nodeOn(run) != noNode)
                    visit(glm::ivec3(column.x, run.top, column.z));
            }
        });
    }

    // What a search asks of every cell that it meets. These read far less memory than `cells`.
    [[nodiscard]] Moves movesFrom(NodeId node) const { return {node, &m_patterns[m_sites[node].pattern]}; }
    [[nodiscard]] glm::ivec3 columnOf(NodeId node) const { return {m_sites[node].x, 0, m_sites[node].z}; }
    [[nodiscard]] MaterialId groundOf(NodeId node) const { return m_grounds[node]; }
    [[nodiscard]] const void* addressOf(NodeId node) const { return &m_sites[node]; }

    /// Each of the eight directions in which there is no move, and why.
    [[nodiscard]] std::vector<BlockedMove> blockedMovesFrom(NodeId node) const;

private:
    using Run = ColumnTable::Run;

    /// How many moves a cell has, then for each twice the difference of the ids, plus 1 for a diagonal.
    /// Cells are numbered row by row, so most share their pattern with many others.
    using Pattern = std::vector<std::int32_t>;

    struct Site {
        std::int16_t x;
        std::int16_t z;
        std::uint32_t pattern; ///< Where it starts in `m_patterns`.
    };

    NavGrid(ColumnTable columns, const Agent& agent) : m_columns(std::move(columns)), m_body(agent) {}

    void findCells();
    [[nodiscard]] bool fitsAt(const glm::ivec3& cell) const;
    [[nodiscard]] bool canStep(const Run& from, const Run& to) const;
    [[nodiscard]] NodeId nodeOn(const Run& run) const { return m_nodesOfRuns[m_columns.indexOf(run)]; }
    void findMovesFrom(NodeId node, Pattern& pattern) const;
    [[nodiscard]] BlockedMove explainBlocked(const glm::ivec3& beside, int ceiling, bool isDiagonal) const;

    ColumnTable m_columns;
    GridBody m_body;
    CellBox m_plan; ///< The columns that can hold a cell, at y = 0.
    MaterialFilter m_walkable;
    std::vector<NodeId> m_nodesOfRuns;
    std::vector<Cell> m_cells;
    std::vector<Site> m_sites;
    std::vector<MaterialId> m_grounds;
    std::vector<std::int32_t> m_patterns; ///< End to end.
};

} // namespace waywright
