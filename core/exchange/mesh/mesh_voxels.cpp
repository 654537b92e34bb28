#include "core/exchange/mesh/mesh_voxels.h"

#include "core/exchange/mesh/shades.h"

#include <glm/glm.hpp>

namespace waywright {

namespace {

/// A corner that is meant to lie between two voxels is off by a float's error.
TriangleCorners snappedToVoxels(TriangleCorners corners)
{
    constexpr double reach = 0.004;
    for (glm::dvec3& corner : corners)
        corner = glm::mix(corner, glm::round(corner),
                          glm::lessThan(glm::abs(corner - glm::round(corner)), glm::dvec3(reach)));
    return corners;
}

/// One chunk as a plain array, which takes single voxels far faster than an octree does.
class ChunkCanvas {
public:
    /// Within the chunk.
    template <typename MaterialAt>
    void paint(const CellBox& box, const MaterialAt& materialAt)
    {
        box.forEachCell([&](const glm::ivec3& cell) {
            m_voxels[placeOf(cell, Chunk::side)] = materialAt(cell);
            m_isPainted[placeOf(cell >> blockBits, blocksAlong)] = 1;
        });
    }

    /// Leaves it empty.
    Octree take()
    {
        return Octree::build([this](const glm::ivec3& corner, int side) -> std::optional<MaterialId> {
            if (side == 1)
                return std::exchange(m_voxels[placeOf(corner, Chunk::side)], air);
            const bool isEmpty =
                side == 1 << blockBits &&
                std::exchange(m_isPainted[placeOf(corner >> blockBits, blocksAlong)], 0) == 0;
            return isEmpty ? std::optional(air) : std::nullopt;
        });
    }

private:
    static constexpr int blockBits = 2;
    static constexpr int blocksAlong = Chunk::side >> blockBits;

    static int placeOf(const glm::ivec3& cell, int side) { return (cell.y * side + cell.z) * side + cell.x; }

    std::vector<MaterialId> m_voxels = std::vector<MaterialId>(Octree::extent.volume(), air);
    std::vector<std::uint8_t> m_isPainted =
        std::vector<std::uint8_t>(std::size_t{blocksAlong} * blocksAlong * blocksAlong);
};

std::map<ChunkCoord, std::vector<const Facet*>> facetsByChunk(const SourceMesh& mesh,
                                                              std::span<const Facet> facets)
{
    constexpr CellBox everyChunk{glm::ivec3(VoxelMap::limits.min.x / Chunk::side),
                                 glm::ivec3(VoxelMap::limits.max.x / Chunk::side)};
    std::map<ChunkCoord, std::vector<const Facet*>> byChunk;
    for (const Facet& facet : facets) {
        TriangleCorners corners = snappedToVoxels(cornersOf(mesh, facet));
        for (glm::dvec3& corner : corners)
            corner /= Chunk::side;
        forEachVoxelRun(corners, everyChunk, [&](const CellBox& chunks) {
            chunks.forEachCell(
                [&](const glm::ivec3& at) { byChunk[ChunkCoord().moved(at)].push_back(&facet); });
        });
    }
    return byChunk;
}

} // namespace

std::optional<MeshVoxels> voxelizeMesh(const SourceMesh& mesh, std::vector<Facet> facets, Progress* progress)
{
    std::ranges::stable_sort(facets, {}, &Facet::lie);
    const Mipmaps mipmaps = mipmapsOf(mesh);
    Shades shades(mesh, facets, mipmaps);
    const auto byChunk = facetsByChunk(mesh, facets);
    ChunkCanvas canvas;
    std::vector<VoxelMap::Entry> chunks;
    chunks.reserve(byChunk.size());
    for (const auto& [coord, inChunk] : byChunk) {
        if (!proceed(progress, chunks.size(), byChunk.size()))
            return std::nullopt;
        const glm::ivec3 corner = coord.corner();
        for (const Facet* facet : inChunk) {
            Shades::Family& family = shades.familyOf(*facet);
            const FacetColors colors(mesh, *facet, mipmaps);
            const MaterialId plain =
                family.isPlain() || colors.isPlain() ? family.nearest(colors.atShares({1, 0, 0})) : air;
            forEachVoxelRun(snappedToVoxels(cornersOf(mesh, *facet)), coord.box(), [&](const CellBox& run) {
                canvas.paint(run.moved(-corner), [&](const glm::ivec3& cell) {
                    return plain != air ? plain
                                        : family.nearest(colors.near(glm::dvec3(corner + cell) + 0.5));
                });
            });
        }
        chunks.push_back({coord, std::make_shared<Chunk>(canvas.take())});
    }
    return MeshVoxels{VoxelMap(std::move(chunks)), shades.materials()};
}

} // namespace waywright
