#include "widgets/map/scene/globe_entity.h"

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>

namespace waywright {

GlobeEntity::GlobeEntity(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage)
    : m_root(root), m_stage(stage), m_effect(makeEffect({{"globe.vert", "globe.frag"}}, root))
{
}

void GlobeEntity::addPatch()
{
    const Drawn drawn = makeEntity(m_stage, m_effect);
    Qt3DCore::QGeometry* geometry = drawn.renderer->geometry();
    Qt3DCore::QBuffer* vertices =
        addBuffer(geometry,
                  {sizeof(GlobeVertex),
                   {{"vertexPosition", 0, 3},
                    {"globeHeight", offsetof(GlobeVertex, height), 1},
                    {"globeNormal", offsetof(GlobeVertex, normal), 4, Qt3DCore::QAttribute::UnsignedByte},
                    {"globeTint", offsetof(GlobeVertex, tint), 4, Qt3DCore::QAttribute::UnsignedByte}}},
                  QByteArray(sizeof(GlobeVertex), 0));
    Qt3DCore::QBuffer* corners =
        addBuffer(geometry, {sizeof(std::uint32_t), {{"", 0, 1, Qt3DCore::QAttribute::UnsignedInt}}},
                  QByteArray(3 * sizeof(std::uint32_t), 0));
    geometry->attributes().last()->setAttributeType(Qt3DCore::QAttribute::IndexAttribute);
    m_patches.push_back({drawn, vertices, corners});
}

void GlobeEntity::set(const GlobeMesh& mesh)
{
    while (m_patches.size() < mesh.patchCount)
        addPatch();
    for (const GlobePatch& patch : mesh.patches) {
        const auto& [drawn, vertices, corners] = m_patches[patch.number];
        vertices->setData(bytesOf(patch.vertices));
        corners->setData(bytesOf(patch.corners));
        for (Qt3DCore::QAttribute* attribute : drawn.renderer->geometry()->attributes())
            attribute->setCount(static_cast<uint>(attribute->buffer() == corners ? patch.corners.size()
                                                                                 : patch.vertices.size()));
        drawn.renderer->setVertexCount(static_cast<int>(patch.corners.size()));
    }
    for (std::size_t number = 0; number < m_patches.size(); ++number) {
        m_patches[number].drawn.entity->setEnabled(number < mesh.patchCount);
        m_patches[number].drawn.entity->setParent(m_root);
    }
}

} // namespace waywright
