#pragma once

#include "widgets/map/scene/drawables.h"
#include "widgets/map/scene/qt3d_parts.h"

namespace waywright {

/// An entity for each texture of an imported mesh.
class TexturedEntities {
public:
    TexturedEntities(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage);

    void set(const std::vector<TexturedMesh>& meshes);
    void setShown(bool isShown);
    [[nodiscard]] bool isDrawn() const { return m_isShown && !m_entities.empty(); }

private:
    Qt3DCore::QEntity* m_root;
    Qt3DRender::QLayer* m_stage;
    Qt3DRender::QEffect* m_effect;
    std::vector<Qt3DCore::QEntity*> m_entities;
    bool m_isShown = false;
};

} // namespace waywright
