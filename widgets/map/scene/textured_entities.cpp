#include "widgets/map/scene/textured_entities.h"

#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace waywright {

TexturedEntities::TexturedEntities(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage)
    : m_root(root), m_stage(stage),
      m_effect(makeEffect({{"source.vert", "source.frag", PassSpec::Depth::Solid, {}, false}}, root))
{
}

void TexturedEntities::set(const std::vector<TexturedMesh>& meshes)
{
    using Vertex = TexturedMesh::Vertex;
    qDeleteAll(std::exchange(m_entities, {}));
    for (const TexturedMesh& mesh : meshes) {
        const Drawn drawn = makeEntity(m_stage, m_effect);
        addBuffer(drawn.renderer->geometry(),
                  {sizeof(Vertex),
                   {{"vertexPosition", 0, 3},
                    {"vertexUv", offsetof(Vertex, uv), 2},
                    {"vertexColor", offsetof(Vertex, color), 4, Qt3DCore::QAttribute::UnsignedByte}}},
                  bytesOf(mesh.vertices));
        drawn.renderer->setVertexCount(static_cast<int>(mesh.vertices.size()));
        RawTexture texture(RawTexture::Format::RepeatingRgba, drawn.material);
        texture.set(mesh.texture);
        drawn.material->addParameter(new Qt3DRender::QParameter("surface", texture.asUniform()));
        drawn.material->addParameter(new Qt3DRender::QParameter("leastAlpha", mesh.isCutOut ? 0.4F : 0.0F));
        drawn.entity->setEnabled(m_isShown);
        drawn.entity->setParent(m_root);
        m_entities.push_back(drawn.entity);
    }
}

void TexturedEntities::setShown(bool isShown)
{
    m_isShown = isShown;
    for (Qt3DCore::QEntity* entity : m_entities)
        entity->setEnabled(isShown);
}

} // namespace waywright
