#include "widgets/map/scene/qt3d_parts.h"

#include <QUrl>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace waywright {
namespace {

using namespace Qt3DRender;

QRenderPass* makePass(const PassSpec& spec)
{
    const auto source = [](const char* name) {
        return QShaderProgram::loadSource(QUrl(QString("qrc:/resources/shaders/") + name));
    };
    auto* pass = new QRenderPass;
    auto* program = new QShaderProgram(pass);
    program->setVertexShaderCode(
        source(spec.vertexShader).replace("#pragma horizon", source("horizon.glsl")));
    program->setFragmentShaderCode(source(spec.fragmentShader));
    pass->setShaderProgram(program);
    for (const auto& [name, value] : spec.uniforms)
        pass->addParameter(new QParameter(name, value));

    auto* depth = new QDepthTest;
    constexpr std::array tests{QDepthTest::LessOrEqual, QDepthTest::LessOrEqual, QDepthTest::Greater,
                               QDepthTest::Always};
    depth->setDepthFunction(tests[static_cast<std::size_t>(spec.depth)]);
    pass->addRenderState(depth);
    auto* culling = new QCullFace;
    culling->setMode(spec.cullsBackFaces ? QCullFace::Back : QCullFace::NoCulling);
    pass->addRenderState(culling);
    if (spec.depth != PassSpec::Depth::Solid) {
        auto* blending = new QBlendEquationArguments;
        blending->setSourceRgb(spec.isPremultiplied ? QBlendEquationArguments::One
                                                    : QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blending->setSourceAlpha(QBlendEquationArguments::Zero);
        blending->setDestinationAlpha(QBlendEquationArguments::One);
        pass->addRenderState(blending);
        pass->addRenderState(new QNoDepthMask);
    }
    return pass;
}

class FixedImageData final : public QTextureImageDataGenerator {
public:
    explicit FixedImageData(QTextureImageDataPtr data) : m_data(std::move(data)) {}

    QTextureImageDataPtr operator()() override { return m_data; }
    [[nodiscard]] qintptr id() const override { return Qt3DCore::functorTypeId<FixedImageData>(); }

    bool operator==(const QTextureImageDataGenerator& other) const override
    {
        return other.id() == id() && static_cast<const FixedImageData&>(other).m_data == m_data;
    }

private:
    QTextureImageDataPtr m_data;
};

} // namespace

Qt3DCore::QBuffer* addBuffer(Qt3DCore::QGeometry* geometry, const BufferSpec& spec, const QByteArray& bytes)
{
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    buffer->setData(bytes);
    for (const AttributeSpec& field : spec.attributes) {
        auto* attribute = new Qt3DCore::QAttribute(
            buffer, field.name, field.type, field.size, static_cast<uint>(bytes.size() / spec.stride),
            static_cast<uint>(field.offset), static_cast<uint>(spec.stride), geometry);
        attribute->setDivisor(spec.isPerInstance ? 1 : 0);
        geometry->addAttribute(attribute);
    }
    return buffer;
}

QEffect* makeEffect(const std::vector<PassSpec>& passes, Qt3DCore::QNode* parent)
{
    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    for (const PassSpec& spec : passes)
        technique->addRenderPass(makePass(spec));
    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

Drawn makeEntity(QLayer* stage, QEffect* effect)
{
    auto* entity = new Qt3DCore::QEntity;
    const Drawn drawn{entity, new QGeometryRenderer(entity), new QMaterial(entity)};
    drawn.renderer->setGeometry(new Qt3DCore::QGeometry(drawn.renderer));
    drawn.material->setEffect(effect);
    entity->addComponent(drawn.renderer);
    entity->addComponent(drawn.material);
    entity->addComponent(stage);
    return drawn;
}

class RawTexture::Image final : public QAbstractTextureImage {
public:
    void show(const QTextureImageDataPtr& data)
    {
        m_generator = QSharedPointer<FixedImageData>::create(data);
        notifyDataGeneratorChanged();
    }

protected:
    [[nodiscard]] QTextureImageDataGeneratorPtr dataGenerator() const override { return m_generator; }

private:
    QTextureImageDataGeneratorPtr m_generator;
};

RawTexture::RawTexture(Format format, Qt3DCore::QNode* parent) : m_format(format), m_image(new Image)
{
    if (format == Format::Bytes3D)
        m_texture = new QTexture3D(parent);
    else
        m_texture = new QTexture2D(parent);
    const auto filter = format == Format::Rgba ? QAbstractTexture::Nearest : QAbstractTexture::Linear;
    m_texture->setMinificationFilter(filter);
    m_texture->setMagnificationFilter(filter);
    if (format == Format::RepeatingRgba) {
        m_texture->setGenerateMipMaps(true);
        m_texture->setMinificationFilter(QAbstractTexture::LinearMipMapLinear);
        m_texture->setWrapMode(QTextureWrapMode(QTextureWrapMode::Repeat));
    }
    m_texture->addTextureImage(m_image);
}

QTextureImageDataPtr RawTexture::described(const glm::ivec3& size, const QByteArray& texels) const
{
    const QOpenGLTexture::TextureFormat format = m_format == Format::Bytes3D  ? QOpenGLTexture::R8_UNorm
                                                 : m_format == Format::Floats ? QOpenGLTexture::R32F
                                                                              : QOpenGLTexture::RGBA8_UNorm;
    auto data = QTextureImageDataPtr::create();
    data->setTarget(static_cast<QOpenGLTexture::Target>(m_texture->target()));
    data->setFormat(format);
    data->setPixelFormat(format == QOpenGLTexture::RGBA8_UNorm ? QOpenGLTexture::RGBA : QOpenGLTexture::Red);
    data->setPixelType(m_format == Format::Floats ? QOpenGLTexture::Float32 : QOpenGLTexture::UInt8);
    data->setWidth(size.x);
    data->setHeight(size.y);
    data->setDepth(size.z);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setAlignment(1);
    data->setData(texels, m_format == Format::Bytes3D ? 1 : 4, false);
    return data;
}

void RawTexture::set(const glm::ivec3& size, const QByteArray& texels)
{
    const QTextureImageDataPtr data = described(size, texels);
    m_texture->setFormat(static_cast<QAbstractTexture::TextureFormat>(data->format()));
    m_texture->setSize(size.x, size.y, size.z);
    m_image->show(data);
}

void RawTexture::set(const QImage& rgba)
{
    set({rgba.width(), rgba.height(), 1},
        QByteArray(reinterpret_cast<const char*>(rgba.constBits()), rgba.sizeInBytes()));
}

void RawTexture::patch(const glm::ivec3& corner, const glm::ivec3& size, const QByteArray& texels)
{
    QTextureDataUpdate update;
    update.setX(corner.x);
    update.setY(corner.y);
    update.setZ(corner.z);
    update.setData(described(size, texels));
    m_texture->updateData(update);
}

} // namespace waywright
