#pragma once

#include "widgets/document/document.h"
#include "widgets/worlds/voxel/terrain_meshing.h"

namespace waywright {

class Scene;
class ShadowCaster;

/// Keeps the scene's terrain in step with the level, remeshing only what changed, off the UI thread.
class TerrainUpdater : public QObject {
public:
    TerrainUpdater(Document& document, Scene& scene);

    /// Shows only the voxels with y < top, closed where they are cut. It holds across a change of level.
    void setSlice(std::optional<int> top);
    [[nodiscard]] std::optional<int> slice() const { return m_top; }

    /// Those of a run that has changed them, in place of the level's.
    void showVoxels(const std::optional<VoxelMap>& voxels);

    /// How many chunks have been meshed since it was made.
    [[nodiscard]] std::size_t meshedCount() const { return m_meshedCount; }

private:
    void remesh();
    void recastShadows();

    Document& m_document;
    Scene& m_scene;
    std::optional<int> m_top;
    std::optional<VoxelMap> m_voxelsOfRun;
    TerrainMeshing m_shown;
    std::shared_ptr<ShadowCaster> m_caster; ///< Only the running job touches it.
    VoxelMap m_shadowed;
    std::size_t m_meshedCount = 0;
    JobSlot m_meshing;
    JobSlot m_shadowing;
};

} // namespace waywright
