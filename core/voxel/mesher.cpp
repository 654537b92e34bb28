#include "core/voxel/mesher.h"

#include <bit>
#include <cstring>

namespace waywright {
namespace {

constexpr int chunkSide = Chunk::side;

/// One bit a voxel of a slice, a row a word.
using Slice = std::array<std::uint64_t, chunkSide>;

/// For faces along each axis, the axis that a row's bits run along, and the one that counts rows.
constexpr std::array bitAxes{2, 0, 0};
constexpr std::array rowAxes{1, 2, 1};
constexpr std::array strides{1, chunkSide* chunkSide, chunkSide};

std::uint64_t bitRun(int first, int count)
{
    return (~std::uint64_t{0} >> (chunkSide - count)) << first;
}

class Mesher {
public:
    std::vector<Quad> run(const VoxelMap& map, const ChunkCoord& coord, const Chunk& chunk)
    {
        chunk.octree().forEachSolidLeaf(Octree::extent, [this](const Octree::Leaf& leaf) { unpack(leaf); });
        for (int axis = 0; axis < 3; ++axis) {
            unpackBorder(map, coord, axis, -1);
            unpackBorder(map, coord, axis, chunkSide);
            for (int layer = chunk.bounds().min[axis]; layer < chunk.bounds().max[axis]; ++layer) {
                meshSlice(axis, layer, false);
                meshSlice(axis, layer, true);
            }
        }
        return std::move(m_quads);
    }

private:
    Slice& slice(int axis, int layer) { return m_solid[axis][layer + 1]; }

    void markSolid(int axis, const CellBox& box)
    {
        const int bitAxis = bitAxes[axis];
        const std::uint64_t bits = bitRun(box.min[bitAxis], box.max[bitAxis] - box.min[bitAxis]);
        for (int layer = box.min[axis]; layer < box.max[axis]; ++layer) {
            for (int row = box.min[rowAxes[axis]]; row < box.max[rowAxes[axis]]; ++row)
                slice(axis, layer)[row] |= bits;
        }
    }

    void unpack(const Octree::Leaf& leaf)
    {
        const CellBox box = leaf.box();
        for (int axis = 0; axis < 3; ++axis)
            markSolid(axis, box);
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int z = box.min.z; z < box.max.z; ++z)
                std::memset(&m_materials[y * strides[1] + z * strides[2] + box.min.x], leaf.material,
                            leaf.side);
        }
    }

    void unpackBorder(const VoxelMap& map, const ChunkCoord& coord, int axis, int layer)
    {
        CellBox border = Octree::extent;
        border.min[axis] = layer;
        border.max[axis] = layer + 1;
        map.forEachSolidBox(border.moved(coord.corner()), [&](const CellBox& box, MaterialId) {
            markSolid(axis, box.moved(-coord.corner()));
        });
    }

    void meshSlice(int axis, int layer, bool positive)
    {
        Slice faces = slice(axis, layer);
        const Slice& cover = slice(axis, positive ? layer + 1 : layer - 1);
        for (int row = 0; row < chunkSide; ++row)
            faces[row] &= ~cover[row];

        const int bitAxis = bitAxes[axis];
        const int rowAxis = rowAxes[axis];
        const auto materialAt = [&](int row, int bit) {
            return m_materials[layer * strides[axis] + row * strides[rowAxis] + bit * strides[bitAxis]];
        };
        const auto runLength = [&](int row, int first, int most, MaterialId material) {
            most = std::min(most, std::countr_one(faces[row] >> first));
            int length = 0;
            while (length < most && materialAt(row, first + length) == material)
                ++length;
            return length;
        };

        for (int row = 0; row < chunkSide; ++row) {
            while (faces[row] != 0) {
                const int first = std::countr_zero(faces[row]);
                const MaterialId material = materialAt(row, first);
                const int width = runLength(row, first, chunkSide, material);
                int end = row;
                do {
                    faces[end++] &= ~bitRun(first, width);
                } while (end < chunkSide && runLength(end, first, width, material) == width);

                glm::ivec3 corner(layer);
                glm::ivec3 size(1);
                corner[bitAxis] = first;
                corner[rowAxis] = row;
                size[bitAxis] = width;
                size[rowAxis] = end - row;
                m_quads.push_back({Quad::Local(corner), Quad::Local(size), static_cast<std::uint8_t>(axis),
                                   positive, material});
            }
        }
    }

    /// Slices across each axis, with one more at either end from the neighbouring chunks.
    std::array<std::array<Slice, chunkSide + 2>, 3> m_solid{};
    std::array<MaterialId, std::size_t{chunkSide} * chunkSide * chunkSide> m_materials{};
    std::vector<Quad> m_quads;
};

} // namespace

std::vector<Quad> meshChunk(const VoxelMap& map, const ChunkCoord& coord)
{
    const Chunk* chunk = map.chunkAt(coord);
    if (chunk == nullptr)
        return {};
    return std::make_unique<Mesher>()->run(map, coord, *chunk);
}

std::size_t countQuads(const VoxelMap& map)
{
    std::size_t count = 0;
    for (const VoxelMap::Entry& entry : map.chunks())
        count += meshChunk(map, entry.coord).size();
    return count;
}

} // namespace waywright
