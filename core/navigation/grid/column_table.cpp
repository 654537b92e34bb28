#include "core/navigation/grid/column_table.h"

namespace waywright {

ColumnTable::ColumnTable(const VoxelMap& voxels, const glm::ivec2& square)
{
    constexpr std::size_t columnCount = std::size_t{side} * side;
    // Kept, so that its columns need not be allocated again.
    thread_local std::vector<std::vector<Run>> columns(columnCount);
    const glm::ivec3 corner(square.x * side, voxels.bounds().min.y, square.y * side);
    const CellBox stack{corner, {corner.x + side, voxels.bounds().max.y, corner.z + side}};
    // The boxes over one column come from the bottom up.
    voxels.forEachSolidBox(stack, [&](const CellBox& solid, MaterialId material) {
        for (int z = solid.min.z; z < solid.max.z; ++z) {
            for (int x = solid.min.x; x < solid.max.x; ++x) {
                std::vector<Run>& runs = columns[(z - corner.z) * side + x - corner.x];
                if (!runs.empty() && runs.back().top == solid.min.y) {
                    runs.back().top = solid.max.y;
                    runs.back().surface = material;
                    continue;
                }
                if (!runs.empty())
                    runs.back().ceiling = solid.min.y;
                runs.push_back({solid.min.y, solid.max.y, sky, material});
            }
        }
    });
    m_firstRuns.reserve(columnCount + 1);
    m_runs.reserve(columnCount);
    for (std::vector<Run>& runs : columns) {
        m_runs.insert(m_runs.end(), runs.begin(), runs.end());
        m_firstRuns.push_back(static_cast<std::uint32_t>(m_runs.size()));
        runs.clear();
    }
}

} // namespace waywright
