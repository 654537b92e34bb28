#pragma once

#include "core/voxel/octree.h"

#include <memory>
#include <tuple>

namespace waywright {

/// An octree that no longer changes, with the figures that are asked of it most.
class Chunk {
public:
    static constexpr int side = Octree::side;

    explicit Chunk(Octree octree);

    [[nodiscard]] const Octree& octree() const { return m_octree; }
    [[nodiscard]] std::int64_t solidCount() const { return m_solidCount; }
    [[nodiscard]] const MaterialFilter& materials() const { return m_materials; }

    /// The tight box of its solid voxels, relative to its corner.
    [[nodiscard]] const CellBox& bounds() const { return m_bounds; }

private:
    Octree m_octree;
    std::int64_t m_solidCount = 0;
    CellBox m_bounds;
    MaterialFilter m_materials;
};

using ChunkPtr = std::shared_ptr<const Chunk>;

/// A chunk's place, counted in chunks. The order keeps each vertical stack together, bottom first.
struct ChunkCoord {
    int x = 0;
    int y = 0;
    int z = 0;

    static ChunkCoord holding(const glm::ivec3& cell) { return {cell.x >> 6, cell.y >> 6, cell.z >> 6}; }

    [[nodiscard]] glm::ivec3 corner() const { return glm::ivec3(x, y, z) * Chunk::side; }
    [[nodiscard]] CellBox box() const { return Octree::extent.moved(corner()); }
    [[nodiscard]] ChunkCoord moved(const glm::ivec3& by) const { return {x + by.x, y + by.y, z + by.z}; }

    bool operator==(const ChunkCoord&) const = default;
    auto operator<=>(const ChunkCoord& other) const
    {
        return std::tie(z, x, y) <=> std::tie(other.z, other.x, other.y);
    }
};

/// Visits the coordinate of every chunk that `box` overlaps.
template <typename Visit>
void forEachChunkIn(const CellBox& box, Visit visit)
{
    if (box.empty())
        return;
    CellBox::spanning(box.min >> 6, (box.max - 1) >> 6).forEachCell([&](const glm::ivec3& at) {
        visit(ChunkCoord{at.x, at.y, at.z});
    });
}

} // namespace waywright
