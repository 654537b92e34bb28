#include "widgets/map/terrain_updater.h"

#include "widgets/map/scene/scene.h"
#include "widgets/map/terrain_art.h"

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

std::optional<std::vector<ChunkMesh>> meshChanges(const VoxelMap& shown, const Level& level,
                                                  const MaterialFilter& repainted, Progress& progress)
{
    const std::vector<ChunkCoord> edited = chunksToRemesh(shown, level.voxels);
    std::set<ChunkCoord> stale(edited.begin(), edited.end());
    for (const VoxelMap::Entry& entry : level.voxels.chunks()) {
        if ((entry.chunk->materials() & repainted).any())
            stale.insert(entry.coord);
    }
    std::vector<ChunkMesh> meshes;
    for (const ChunkCoord& coord : stale) {
        if (!proceed(&progress, meshes.size(), stale.size()))
            return std::nullopt;
        meshes.push_back(buildChunkMesh(level.voxels, level.materials, coord));
    }
    return meshes;
}

} // namespace

TerrainUpdater::TerrainUpdater(Document& document, Scene& scene)
    : m_document(document), m_scene(scene), m_meshing(document.jobs()), m_shadowing(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_meshing.abandon();
        m_shadowing.abandon();
        m_shown = m_shadowed = {};
        m_scene.clearChunks();
        m_scene.setShadows({});
    });
    connect(&document, &Document::terrainChanged, this, [this] {
        remesh();
        recastShadows();
    });
}

// During a stroke, edits come faster than meshes. Each job runs to its end and the next catches up,
// since restarting would show nothing until the stroke is over.
void TerrainUpdater::remesh()
{
    if (m_meshing.isBusy() || m_document.level() == nullptr)
        return;
    const std::shared_ptr<const Level> level = m_document.project().levels.at(m_document.focus().level);
    const MaterialFilter repainted = recolored(m_shownMaterials, level->materials);
    if (level->voxels == m_shown && repainted.none())
        return;
    m_meshing.start(
        "Meshing",
        [shown = m_shown, level, repainted](Progress& progress) {
            return meshChanges(shown, *level, repainted, progress);
        },
        [this, level](const std::optional<std::vector<ChunkMesh>>& meshes) {
            if (!meshes)
                return;
            for (const ChunkMesh& mesh : *meshes)
                m_scene.setChunk(mesh);
            m_meshedCount += meshes->size();
            m_shown = level->voxels;
            m_shownMaterials = level->materials;
            remesh();
        });
}

void TerrainUpdater::recastShadows()
{
    if (m_shadowing.isBusy() || m_document.level() == nullptr || m_document.level()->voxels == m_shadowed)
        return;
    m_shadowed = m_document.level()->voxels;
    m_shadowing.start(
        "Casting shadows", [voxels = m_shadowed](Progress&) { return buildShadowMap(voxels); },
        [this](const ShadowMap& shadows) {
            m_scene.setShadows(shadows);
            recastShadows();
        });
}

} // namespace waywright
