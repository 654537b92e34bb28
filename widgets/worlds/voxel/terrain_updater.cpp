#include "widgets/worlds/voxel/terrain_updater.h"

#include "widgets/map/scene/scene.h"
#include "widgets/worlds/voxel/terrain_shadows.h"

namespace waywright {

TerrainUpdater::TerrainUpdater(Document& document, Scene& scene)
    : m_document(document), m_scene(scene), m_caster(std::make_shared<ShadowCaster>()),
      m_meshing(document.jobs()), m_shadowing(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_meshing.abandon();
        m_shadowing.abandon();
        m_shown = {};
        m_shadowed = {};
        m_caster = std::make_shared<ShadowCaster>();
        m_scene.clearChunks();
        m_scene.setShadows({});
    });
    connect(&document, &Document::terrainChanged, this, &TerrainUpdater::remesh);
}

void TerrainUpdater::setSlice(std::optional<int> top)
{
    m_top = top;
    remesh();
}

void TerrainUpdater::showVoxels(const std::optional<VoxelMap>& voxels)
{
    if (std::exchange(m_voxelsOfRun, voxels) != voxels)
        remesh();
}

// During a stroke, edits come faster than meshes. Each job runs to its end and the next catches up,
// since restarting would show nothing until the stroke is over.
void TerrainUpdater::remesh()
{
    if (m_meshing.isBusy() || m_document.level() == nullptr)
        return;
    std::shared_ptr<const Level> level = m_document.project().levels.at(m_document.focus().level);
    if (m_voxelsOfRun)
        level = std::make_shared<Level>(Level{.materials = level->materials, .voxels = *m_voxelsOfRun});
    if (m_shown.isDoneWith(*level, m_top))
        return;
    const auto next = std::make_shared<TerrainMeshing>(m_shown);
    m_meshing.start(
        "Meshing",
        [next, level, top = m_top](Progress& progress) { return next->advance(*level, top, &progress); },
        [this, next](const std::optional<std::vector<ChunkMesh>>& meshes) {
            if (!meshes)
                return;
            for (const ChunkMesh& mesh : *meshes)
                m_scene.setChunk(mesh);
            m_meshedCount += meshes->size();
            m_shown = std::move(*next);
            remesh();
            recastShadows();
        });
}

void TerrainUpdater::recastShadows()
{
    if (m_shadowing.isBusy() || m_shown.visible() == m_shadowed)
        return;
    m_shadowed = m_shown.visible();
    m_shadowing.start(
        "Casting shadows",
        [caster = m_caster, voxels = m_shadowed](Progress&) { return caster->update(voxels); },
        [this](const ShadowCaster::Change& change) {
            if (const auto* whole = std::get_if<ShadowMap>(&change))
                m_scene.setShadows(*whole);
            else
                m_scene.patchShadows(std::get<ShadowPatch>(change));
            recastShadows();
        });
}

} // namespace waywright
