#pragma once

#include "widgets/map/scene/drawables.h"
#include "widgets/map/scene/qt3d_parts.h"

namespace waywright {

/// The one entity that draws a globe's land and sea.
class GlobeEntity {
public:
    GlobeEntity(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage);

    void set(const GlobeMesh& mesh) const;

private:
    Drawn m_drawn;
    Qt3DCore::QBuffer* m_vertices;
    Qt3DCore::QBuffer* m_corners;
};

} // namespace waywright
