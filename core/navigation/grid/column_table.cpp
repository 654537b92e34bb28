#include "core/navigation/grid/column_table.h"

namespace waywright {

std::optional<ColumnTable> ColumnTable::build(const VoxelMap& voxels, Progress* progress)
{
    ColumnTable table;
    const auto chunks = voxels.chunks();
    for (const VoxelMap::Entry& entry : chunks)
        table.m_area = table.m_area.united(entry.coord.box());
    const glm::ivec3 tiles = table.m_area.size() / Chunk::side;
    table.m_tiles.assign(static_cast<std::size_t>(tiles.x) * tiles.z, -1);

    for (std::size_t first = 0, end = 0; first < chunks.size(); first = end) {
        if (!proceed(progress, first, 2 * chunks.size()))
            return std::nullopt;
        const ChunkCoord& lowest = chunks[first].coord;
        while (end < chunks.size() && chunks[end].coord.x == lowest.x && chunks[end].coord.z == lowest.z)
            ++end;
        table.addTile(chunks.subspan(first, end - first));
    }
    return table;
}

void ColumnTable::addTile(std::span<const VoxelMap::Entry> stack)
{
    const glm::ivec3 corner = stack.front().coord.corner() * glm::ivec3(1, 0, 1);
    m_tiles[placeOfTile(corner.x, corner.z)] = static_cast<int>(m_tileCorners.size());
    m_tileCorners.push_back(corner);

    std::vector<std::vector<Run>> columns(columnsInTile);
    for (const VoxelMap::Entry& entry : stack) {
        entry.chunk->octree().forEachSolidLeaf(Octree::extent, [&](const Octree::Leaf& leaf) {
            const int bottom = entry.coord.corner().y + leaf.corner.y;
            CellBox{leaf.corner, leaf.corner + glm::ivec3(leaf.side, 1, leaf.side)}.forEachCell(
                [&](const glm::ivec3& cell) {
                    std::vector<Run>& runs = columns[cell.z * Chunk::side + cell.x];
                    if (!runs.empty() && runs.back().top == bottom) {
                        runs.back().top += leaf.side;
                        runs.back().surface = leaf.material;
                        return;
                    }
                    if (!runs.empty())
                        runs.back().ceiling = bottom;
                    runs.push_back({bottom, bottom + leaf.side, sky, leaf.material});
                });
        });
    }
    for (const std::vector<Run>& runs : columns) {
        m_runs.insert(m_runs.end(), runs.begin(), runs.end());
        m_firstRuns.push_back(static_cast<std::uint32_t>(m_runs.size()));
    }
}

std::size_t ColumnTable::placeOfTile(int x, int z) const
{
    const std::size_t tilesInRow = (m_area.max.x - m_area.min.x) / Chunk::side;
    return (z - m_area.min.z) / Chunk::side * tilesInRow + (x - m_area.min.x) / Chunk::side;
}

std::span<const ColumnTable::Run> ColumnTable::runsAt(int x, int z) const
{
    if (x < m_area.min.x || x >= m_area.max.x || z < m_area.min.z || z >= m_area.max.z)
        return {};
    const int tile = m_tiles[placeOfTile(x, z)];
    if (tile < 0)
        return {};
    constexpr int mask = Chunk::side - 1;
    const std::size_t column =
        static_cast<std::size_t>(tile) * columnsInTile + (z & mask) * Chunk::side + (x & mask);
    return {m_runs.data() + m_firstRuns[column], m_runs.data() + m_firstRuns[column + 1]};
}

} // namespace waywright
