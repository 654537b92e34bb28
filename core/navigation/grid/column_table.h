#pragma once

#include "core/base/progress.h"
#include "core/voxel/voxel_map.h"

#include <limits>

namespace waywright {

/// The voxels of a map as vertical runs, a column at a time.
class ColumnTable {
public:
    static constexpr int sky = std::numeric_limits<int>::max() / 2;

    /// Solid from `bottom` up to `top`, then air up to `ceiling`.
    struct Run {
        int bottom;
        int top;
        int ceiling;
        MaterialId surface;
    };

    /// Gives nothing if it is cancelled.
    static std::optional<ColumnTable> build(const VoxelMap& voxels, Progress* progress);

    /// From the bottom up.
    [[nodiscard]] std::span<const Run> runsAt(int x, int z) const;

    [[nodiscard]] std::size_t runCount() const { return m_runs.size(); }
    [[nodiscard]] std::size_t indexOf(const Run& run) const { return &run - m_runs.data(); }

    /// Visits the x and z of every column that can hold a run, in the order of the runs.
    template <typename Visit>
    void forEachColumn(Visit visit) const
    {
        for (const glm::ivec3& corner : m_tileCorners)
            tileArea.moved(corner).forEachCell([&](const glm::ivec3& cell) { visit(cell.x, cell.z); });
    }

private:
    static constexpr CellBox tileArea{{0, 0, 0}, {Chunk::side, 1, Chunk::side}};
    static constexpr int columnsInTile = Chunk::side * Chunk::side;

    void addTile(std::span<const VoxelMap::Entry> stack);
    [[nodiscard]] std::size_t placeOfTile(int x, int z) const;

    CellBox m_area;                        ///< Of the tiles, in voxels.
    std::vector<int> m_tiles;              ///< For each place in the area, its tile or -1.
    std::vector<glm::ivec3> m_tileCorners; ///< A tile is the columns of one stack of chunks.
    std::vector<std::uint32_t> m_firstRuns{0};
    std::vector<Run> m_runs;
};

} // namespace waywright
