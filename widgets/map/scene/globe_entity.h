#pragma once

#include "widgets/map/scene/drawables.h"
#include "widgets/map/scene/qt3d_parts.h"

namespace waywright {

/// Draws a globe's land and sea, with one entity for each patch.
class GlobeEntity {
public:
    GlobeEntity(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage);

    void set(const GlobeMesh& mesh);

private:
    struct Patch {
        Drawn drawn;
        Qt3DCore::QBuffer* vertices;
        Qt3DCore::QBuffer* corners;
    };

    void addPatch();

    Qt3DCore::QEntity* m_root;
    Qt3DRender::QLayer* m_stage;
    Qt3DRender::QEffect* m_effect;
    std::vector<Patch> m_patches;
};

} // namespace waywright
