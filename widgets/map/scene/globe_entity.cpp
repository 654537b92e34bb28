#include "widgets/map/scene/globe_entity.h"

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>

namespace waywright {

GlobeEntity::GlobeEntity(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage)
    : m_drawn(makeEntity(stage, makeEffect({{"globe.vert", "globe.frag"}}, root))),
      m_vertices(
          addBuffer(m_drawn.renderer->geometry(),
                    {sizeof(GlobeVertex),
                     {{"vertexPosition", 0, 3},
                      {"globeHeight", offsetof(GlobeVertex, height), 1},
                      {"globeNormal", offsetof(GlobeVertex, normal), 4, Qt3DCore::QAttribute::UnsignedByte},
                      {"globeTint", offsetof(GlobeVertex, tint), 4, Qt3DCore::QAttribute::UnsignedByte}}},
                    QByteArray(sizeof(GlobeVertex), 0))),
      m_corners(addBuffer(m_drawn.renderer->geometry(),
                          {sizeof(std::uint32_t), {{"", 0, 1, Qt3DCore::QAttribute::UnsignedInt}}},
                          QByteArray(3 * sizeof(std::uint32_t), 0)))
{
    m_drawn.renderer->geometry()->attributes().last()->setAttributeType(Qt3DCore::QAttribute::IndexAttribute);
    m_drawn.entity->setEnabled(false);
    m_drawn.entity->setParent(root);
}

void GlobeEntity::set(const GlobeMesh& mesh) const
{
    m_drawn.entity->setEnabled(!mesh.corners.empty());
    if (mesh.corners.empty())
        return;
    m_vertices->setData(bytesOf(mesh.vertices));
    m_corners->setData(bytesOf(mesh.corners));
    for (Qt3DCore::QAttribute* attribute : m_drawn.renderer->geometry()->attributes())
        attribute->setCount(
            static_cast<uint>(attribute->buffer() == m_corners ? mesh.corners.size() : mesh.vertices.size()));
    m_drawn.renderer->setVertexCount(static_cast<int>(mesh.corners.size()));
}

} // namespace waywright
