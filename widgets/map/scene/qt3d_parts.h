#pragma once

#include <QImage>
#include <QVariant>
#include <QVector3D>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QTextureImageData>
#include <glm/vec3.hpp>

namespace Qt3DRender {
class QEffect;
class QGeometryRenderer;
class QLayer;
class QMaterial;
class QParameter;
} // namespace Qt3DRender

namespace waywright {

// Qt3D takes a dozen objects to say anything. These say it once.

template <typename Items>
QByteArray bytesOf(const Items& items)
{
    return {reinterpret_cast<const char*>(items.data()),
            static_cast<qsizetype>(items.size() * sizeof(items[0]))};
}

inline QVector3D toQt(const glm::vec3& vector)
{
    return {vector.x, vector.y, vector.z};
}

struct AttributeSpec {
    const char* name;
    std::size_t offset;
    uint size;
    Qt3DCore::QAttribute::VertexBaseType type = Qt3DCore::QAttribute::Float;
};

struct BufferSpec {
    std::size_t stride;
    std::vector<AttributeSpec> attributes;
    bool isPerInstance = false;
};

Qt3DCore::QBuffer* addBuffer(Qt3DCore::QGeometry* geometry, const BufferSpec& spec, const QByteArray& bytes);

struct PassSpec {
    enum class Depth { Solid, InFront, Behind, Ignored };

    const char* vertexShader;
    const char* fragmentShader;
    Depth depth = Depth::Solid; ///< All but `Solid` blend, and leave the depth buffer alone.
    std::vector<std::pair<const char*, QVariant>> uniforms;
    bool cullsBackFaces = true;
    bool isPremultiplied = false;
};

Qt3DRender::QEffect* makeEffect(const std::vector<PassSpec>& passes, Qt3DCore::QNode* parent);

struct Drawn {
    Qt3DCore::QEntity* entity;
    Qt3DRender::QGeometryRenderer* renderer;
    Qt3DRender::QMaterial* material;
};

/// It has no parent yet: Qt3D 6.4 crashes on nodes added under an entity that has just joined a live scene.
Drawn makeEntity(Qt3DRender::QLayer* stage, Qt3DRender::QEffect* effect);

/// A texture whose texels come from memory.
class RawTexture {
public:
    enum class Format { Bytes3D, Floats, Rgba, SmoothRgba, RepeatingRgba };

    RawTexture(Format format, Qt3DCore::QNode* parent);

    void set(const glm::ivec3& size, const QByteArray& texels);
    void set(const QImage& rgba);

    /// Uploads only this part. Qt3D applies patches after a `set` of the same frame, whichever came first.
    void patch(const glm::ivec3& corner, const glm::ivec3& size, const QByteArray& texels);

    [[nodiscard]] Qt3DCore::QNode* node() const { return m_texture; }
    [[nodiscard]] QVariant asUniform() const { return QVariant::fromValue(m_texture); }

private:
    class Image;

    [[nodiscard]] Qt3DRender::QTextureImageDataPtr described(const glm::ivec3& size,
                                                             const QByteArray& texels) const;

    Format m_format;
    Qt3DRender::QAbstractTexture* m_texture;
    Image* m_image;
};

} // namespace waywright
