#include "widgets/worlds/voxel/terrain_meshing.h"

#include "widgets/worlds/voxel/terrain_art.h"

namespace waywright {
namespace {

MaterialFilter recolored(const Materials& before, const Materials& after)
{
    MaterialFilter changed;
    for (const Material& material : after) {
        const Material* old = findMaterial(before, material.id);
        changed[material.id] = old == nullptr || old->color != material.color;
    }
    return changed;
}

} // namespace

bool TerrainMeshing::isDoneWith(const Level& level, std::optional<int> top) const
{
    return m_stale.empty() && m_slice.isOf(level.voxels, top) &&
           recolored(m_materials, level.materials).none();
}

std::optional<std::vector<ChunkMesh>> TerrainMeshing::advance(const Level& level, std::optional<int> top,
                                                              Progress* progress)
{
    if (m_stale.empty())
        m_done = 0;
    const VoxelMap before = visible();
    m_slice.update(level.voxels, top);
    const std::vector<ChunkCoord> edited = chunksToRemesh(before, visible());
    m_stale.insert(edited.begin(), edited.end());
    if (const MaterialFilter repainted = recolored(m_materials, level.materials); repainted.any()) {
        for (const VoxelMap::Entry& entry : visible().chunks()) {
            if ((entry.chunk->materials() & repainted).any())
                m_stale.insert(entry.coord);
        }
    }
    m_materials = level.materials;

    // Every batch costs a frame, so a huge map goes in larger ones.
    const std::size_t total = m_done + m_stale.size();
    const std::size_t batch = std::max<std::size_t>(64, total / 8);
    std::vector<ChunkMesh> meshes;
    for (; !m_stale.empty() && meshes.size() < batch; ++m_done) {
        if (!proceed(progress, m_done, total))
            return std::nullopt;
        meshes.push_back(buildChunkMesh(visible(), m_materials, m_stale.extract(m_stale.begin()).value()));
    }
    return meshes;
}

} // namespace waywright
