#pragma once

#include "core/voxel/voxel_map.h"

#include <glm/vec2.hpp>
#include <limits>

namespace waywright {

/// The voxels over one square of a map as vertical runs, a column at a time.
class ColumnTable {
public:
    static constexpr int sideBits = 5;
    static constexpr int side = 1 << sideBits;
    static constexpr int sky = std::numeric_limits<int>::max() / 2;

    /// Solid from `bottom` up to `top`, then air up to `ceiling`.
    struct Run {
        int bottom;
        int top;
        int ceiling;
        MaterialId surface;
    };

    /// `square` counts squares along x and z.
    ColumnTable(const VoxelMap& voxels, const glm::ivec2& square);

    /// From the bottom up. The x and z are the map's, and lie in the square.
    [[nodiscard]] std::span<const Run> runsAt(int x, int z) const
    {
        const int column = (z & (side - 1)) * side + (x & (side - 1));
        return {m_runs.data() + m_firstRuns[column], m_runs.data() + m_firstRuns[column + 1]};
    }

    [[nodiscard]] std::size_t runCount() const { return m_runs.size(); }

    [[nodiscard]] std::size_t indexOf(const Run& run) const { return &run - m_runs.data(); }

private:
    std::vector<std::uint32_t> m_firstRuns{0};
    std::vector<Run> m_runs;
};

} // namespace waywright
