#pragma once

#include "widgets/document/document.h"

namespace waywright {

class Scene;

/// Keeps the scene's terrain in step with the level, remeshing only what changed, off the UI thread.
class TerrainUpdater : public QObject {
public:
    TerrainUpdater(Document& document, Scene& scene);

    /// How many chunks have been meshed since it was made.
    [[nodiscard]] std::size_t meshedCount() const { return m_meshedCount; }

private:
    void remesh();
    void recastShadows();

    Document& m_document;
    Scene& m_scene;
    VoxelMap m_shown;
    Materials m_shownMaterials;
    VoxelMap m_shadowed;
    std::size_t m_meshedCount = 0;
    JobSlot m_meshing;
    JobSlot m_shadowing;
};

} // namespace waywright
