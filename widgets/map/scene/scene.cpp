#include "widgets/map/scene/scene.h"

#include "widgets/map/scene/chunk_entities.h"
#include "widgets/map/scene/globe_entity.h"
#include "widgets/map/scene/qt3d_parts.h"
#include "widgets/map/scene/shapes.h"
#include "widgets/map/scene/textured_entities.h"

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <Qt3DCore/QEntity>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <map>

namespace waywright {
namespace {

using namespace Qt3DRender;
using Qt3DCore::QEntity;

/// In the order that they are drawn.
enum Stage {
    TerrainStage,
    PropStage,
    FaceStage,
    TileStage,
    LineStage,
    SolidStage,
    BoxStage,
    PictureStage,
    StageCount
};

/// The quads in view beyond which far terrain is drawn coarsely.
constexpr std::size_t softwareQuadBudget = 50'000;
constexpr std::size_t hardwareQuadBudget = 1'500'000;

QSurfaceFormat surfaceFormat()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
}

/// The driver's name; empty if it cannot give the context that the shaders need.
QString probeDriver()
{
    QOpenGLContext context;
    context.setFormat(surfaceFormat());
    if (!context.create() || context.isOpenGLES() || context.format().version() < surfaceFormat().version())
        return {};
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    return context.makeCurrent(&surface)
               ? reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER))
               : "";
}

const QString& driverName()
{
    static const QString name = probeDriver();
    return name;
}

bool isSoftwareDriver()
{
    return driverName().contains("llvmpipe") || driverName().contains("softpipe") ||
           driverName().contains("SwiftShader");
}

/// For each vertex, how much it takes of each corner of an instance.
ShapeMesh triangleCorners()
{
    return {{{1, 0, 0}, {}}, {{0, 1, 0}, {}}, {{0, 0, 1}, {}}};
}

Qt3DExtras::Qt3DWindow* makeWindow()
{
    // The default renderer of Qt 6.4 leaks and crashes.
    qputenv("QT3D_RENDERER", "opengl");
    auto* window = new Qt3DExtras::Qt3DWindow(nullptr, API::OpenGL);
    QSurfaceFormat format = surfaceFormat();
    format.setSamples(isSoftwareDriver() ? 0 : 4); // Multisampling halves a software driver's speed.
    QSurfaceFormat::setDefaultFormat(format);
    window->setFormat(format);
    window->renderSettings()->setRenderPolicy(QRenderSettings::OnDemand);
    return window;
}

} // namespace

QString findGraphicsFault()
{
    if (!driverName().isEmpty())
        return {};
    return "Waywright's map needs OpenGL 3.3, and this display does not offer it. Update the graphics "
           "driver; on Debian, "
           "the package libgl1-mesa-dri provides a software one. The command-line program, waywright, needs "
           "no display.";
}

struct Scene::Parts {
    /// One shape, drawn once for each item of a list.
    struct Batch {
        Drawn drawn;
        Qt3DCore::QBuffer* items;

        template <typename Item>
        void show(const std::vector<Item>& list) const
        {
            drawn.entity->setEnabled(!list.empty());
            if (list.empty())
                return;
            items->setData(bytesOf(list));
            drawn.renderer->setInstanceCount(static_cast<int>(list.size()));
        }
    };

    struct OverlayBatches {
        Batch tiles;
        Batch boxes;
        Batch solids;
        Batch figures;
        Batch pins;
        Batch roofs;
        Batch trees;
        Batch faces;
        Batch lines;
    };

    Qt3DExtras::Qt3DWindow* window = makeWindow();
    QEntity* root = new QEntity;
    QClearBuffers* clear = nullptr;
    QRenderCapture* capture = nullptr;
    QTechniqueFilter* everything = nullptr;
    std::array<QLayer*, StageCount> stages{};
    std::map<std::string_view, QParameter*> uniforms;
    std::optional<RawTexture> shadows;
    RawTexture plan{RawTexture::Format::SmoothRgba, root};
    RawTexture picture{RawTexture::Format::Rgba, root};
    QEntity* pictureEntity = nullptr;
    RawTexture atlas{RawTexture::Format::Rgba, root};
    Batch flatTriangles{};
    std::optional<ChunkEntities> chunks;
    std::optional<GlobeEntity> globe;
    std::optional<TexturedEntities> sourceMesh;
    std::vector<OverlayBatches> overlays;

    void setUniform(const char* name, const QVariant& value)
    {
        QParameter*& parameter = uniforms[name];
        if (parameter == nullptr)
            everything->addParameter(parameter = new QParameter(name, value));
        parameter->setValue(value);
    }

    void setHeights(const CellBox& bounds)
    {
        const auto range = static_cast<float>(std::max(bounds.size().y, 16));
        setUniform("heights", QVector2D(static_cast<float>(bounds.min.y), bounds.empty() ? 0 : 1 / range));
    }

    void buildFrameGraph()
    {
        auto* surface = new QRenderSurfaceSelector;
        surface->setSurface(window);
        auto* viewer = new QCameraSelector(new QViewport(surface));
        viewer->setCamera(window->camera());
        everything = new QTechniqueFilter(viewer);
        clear = new QClearBuffers(everything);
        clear->setBuffers(QClearBuffers::ColorDepthBuffer);
        new QNoDraw(clear);
        for (int stage = 0; stage < StageCount; ++stage) {
            auto* filter = new QLayerFilter(everything);
            filter->addLayer(stages[stage] = new QLayer(root));
            if (stage == PictureStage)
                capture = new QRenderCapture(filter);
        }
        window->setActiveFrameGraph(surface);
    }

    Drawn addShape(Stage stage, QEffect* effect, const ShapeMesh& mesh)
    {
        const Drawn drawn = makeEntity(stages[stage], effect);
        drawn.entity->setParent(root);
        addBuffer(drawn.renderer->geometry(),
                  {sizeof(ShapeVertex),
                   {{"vertexPosition", 0, 3}, {"vertexNormal", offsetof(ShapeVertex, normal), 4}}},
                  bytesOf(mesh));
        drawn.renderer->setVertexCount(static_cast<int>(mesh.size()));
        drawn.entity->setEnabled(false);
        return drawn;
    }

    Batch addBatch(Stage stage, QEffect* effect, const ShapeMesh& mesh, const BufferSpec& items)
    {
        const Drawn drawn = addShape(stage, effect, mesh);
        return {drawn, addBuffer(drawn.renderer->geometry(), items,
                                 QByteArray(static_cast<qsizetype>(items.stride), 0))};
    }

    void buildFlatTriangles()
    {
        const BufferSpec triangles{sizeof(FlatTriangle),
                                   {{"flatA", offsetof(FlatTriangle, a), 2},
                                    {"flatB", offsetof(FlatTriangle, b), 2},
                                    {"flatC", offsetof(FlatTriangle, c), 2},
                                    {"flatColor", offsetof(FlatTriangle, color), 4},
                                    {"flatStripes", offsetof(FlatTriangle, stripes), 1},
                                    {"flatImage", offsetof(FlatTriangle, image), 4},
                                    {"flatAcross", offsetof(FlatTriangle, across), 3},
                                    {"flatDown", offsetof(FlatTriangle, down), 3},
                                    {"flatRepeats", offsetof(FlatTriangle, repeats), 1}},
                                   true};
        atlas.set({1, 1, 1}, QByteArray(4, 0));
        const PassSpec pass{
            "flat.vert", "flat.frag", PassSpec::Depth::Ignored, {{"atlas", atlas.asUniform()}}, false, true};
        flatTriangles = addBatch(TerrainStage, makeEffect({pass}, root), triangleCorners(), triangles);
    }

    void buildOverlays()
    {
        using enum PassSpec::Depth;
        const BufferSpec instances{sizeof(Instance),
                                   {{"instancePosition", offsetof(Instance, position), 3},
                                    {"instanceScale", offsetof(Instance, scale), 3},
                                    {"instanceColor", offsetof(Instance, color), 4},
                                    {"instanceFacing", offsetof(Instance, facing), 2},
                                    {"instanceTilt", offsetof(Instance, tilt), 4}},
                                   true};
        const BufferSpec segments{sizeof(Line),
                                  {{"lineFrom", offsetof(Line, from), 3},
                                   {"lineTo", offsetof(Line, to), 3},
                                   {"lineColor", offsetof(Line, color), 4},
                                   {"lineWidth", offsetof(Line, width), 1}},
                                  true};
        const BufferSpec triangles{sizeof(Face),
                                   {{"faceA", offsetof(Face, a), 3},
                                    {"faceB", offsetof(Face, b), 3},
                                    {"faceC", offsetof(Face, c), 3},
                                    {"faceColor", offsetof(Face, color), 4}},
                                   true};

        QEffect* face = makeEffect({{"face.vert", "plain.frag", InFront, {}, false}}, root);
        // What a wall hides still shows faintly, so an NPC indoors is not lost.
        QEffect* solid =
            makeEffect({{"shape.vert", "plain.frag", Behind, {{"opacity", 0.35F}, {"shading", 0.0F}}},
                        {"shape.vert", "plain.frag", Solid, {{"opacity", 1.0F}, {"shading", 1.0F}}}},
                       root);
        QEffect* opaque =
            makeEffect({{"shape.vert", "plain.frag", Solid, {{"opacity", 1.0F}, {"shading", 1.0F}}}}, root);
        QEffect* line = makeEffect({{"line.vert", "plain.frag", Behind, {{"opacity", 0.22F}}, false},
                                    {"line.vert", "plain.frag", InFront, {{"opacity", 1.0F}}, false}},
                                   root);
        QEffect* tile =
            makeEffect({{"shape.vert", "tile.frag", InFront, {{"opacity", 1.0F}, {"shading", 0.0F}}}}, root);
        QEffect* box =
            makeEffect({{"shape.vert", "plain.frag", Behind, {{"opacity", 0.55F}, {"shading", 0.0F}}},
                        {"shape.vert", "plain.frag", InFront, {{"opacity", 1.0F}, {"shading", 1.0F}}}},
                       root);
        for (int layer = 0; layer <= static_cast<int>(Layer::Tool); ++layer) {
            overlays.push_back({addBatch(TileStage, tile, unitSquare(), instances),
                                addBatch(BoxStage, box, unitBox(), instances),
                                addBatch(PropStage, opaque, unitBox(), instances),
                                addBatch(SolidStage, solid, figureShape(), instances),
                                addBatch(SolidStage, solid, pinShape(), instances),
                                addBatch(PropStage, opaque, roofShape(), instances),
                                addBatch(PropStage, opaque, treeShape(), instances),
                                addBatch(FaceStage, face, triangleCorners(), triangles),
                                addBatch(LineStage, line, unitSquare(), segments)});
        }
        picture.set({1, 1, 1}, QByteArray(4, 0));
        pictureEntity = addShape(PictureStage,
                                 makeEffect({{"picture.vert",
                                              "picture.frag",
                                              Ignored,
                                              {{"picture", picture.asUniform()}},
                                              false,
                                              true}},
                                            root),
                                 unitSquare())
                            .entity;
    }
};

Scene::Scene() : m_parts(std::make_unique<Parts>())
{
    m_parts->buildFrameGraph();
    m_parts->buildOverlays();
    m_parts->buildFlatTriangles();
    m_parts->setUniform("toSun", toQt(towardSun));
    m_parts->setUniform("voxelSize", 1.0F);
    m_parts->setUniform("sliceTop", 0.0F);
    m_parts->sourceMesh.emplace(m_parts->root, m_parts->stages[TerrainStage]);
    m_parts->globe.emplace(m_parts->root, m_parts->stages[TerrainStage]);
    m_parts->chunks.emplace(m_parts->root, m_parts->stages[TerrainStage],
                            isSoftwareDriver() ? softwareQuadBudget : hardwareQuadBudget);
    m_parts->setUniform("plan", m_parts->plan.asUniform());
    setPlan({}, {});
    setShadows({});
    m_parts->window->setRootEntity(m_parts->root);
}

Scene::~Scene() = default;

QWindow* Scene::window() const
{
    return m_parts->window;
}

void Scene::setCamera(const Camera& camera, double voxelSize)
{
    // Qt3D's camera aims by adding a unit step to its position in floats, which is lost far from the origin.
    const glm::mat4 worldToClip(camera.projection() * glm::lookAt(camera.eye(), camera.target, camera.up()));
    m_parts->setUniform("worldToClip", QMatrix4x4(glm::value_ptr(worldToClip)).transposed());

    const auto pixel = static_cast<float>(camera.pixelSizeAt(camera.eye() + camera.forward()));
    m_parts->setUniform("pixelSize", camera.isOrthographic ? QVector2D(pixel, 0) : QVector2D(0, pixel));
    m_parts->setUniform("viewportSize", QVector2D(QPointF(camera.viewport.x, camera.viewport.y)));
    m_parts->setUniform("eye", camera.isOrthographic ? QVector4D(toQt(-camera.forward()), 0)
                                                     : QVector4D(toQt(camera.eye()), 1));
    // A globe's sun goes round with the camera, so that no side of it is dark.
    m_parts->setUniform("toSun", toQt(camera.axes * glm::dvec3(towardSun)));
    m_parts->setUniform("toSky", toQt(camera.axes[1]));
    m_parts->setUniform("globeRadius", static_cast<float>(camera.globeRadius));
    m_parts->setUniform("voxelSize", static_cast<float>(voxelSize));
    m_parts->chunks->setCamera(camera.scaled(1 / voxelSize));
}

void Scene::setBackground(const QColor& color)
{
    m_parts->clear->setClearColor(color);
}

void Scene::setChunk(const ChunkMesh& mesh)
{
    m_parts->chunks->set(mesh);
}

void Scene::setSourceMesh(const std::vector<TexturedMesh>& meshes)
{
    m_parts->sourceMesh->set(meshes);
    m_parts->chunks->setHidden(m_parts->sourceMesh->isDrawn());
}

void Scene::showSourceMesh(bool isShown, std::optional<int> top)
{
    m_parts->setUniform("sliceTop", static_cast<float>(top.value_or(INT_MAX)));
    m_parts->sourceMesh->setShown(isShown);
    m_parts->chunks->setHidden(m_parts->sourceMesh->isDrawn());
}

void Scene::setGlobe(const GlobeMesh& mesh)
{
    m_parts->setUniform("globeRelief", mesh.relief);
    m_parts->globe->set(mesh);
}

void Scene::setFlatTriangles(const std::vector<FlatTriangle>& triangles)
{
    m_parts->flatTriangles.show(triangles);
}

void Scene::setAtlas(const QImage& premultipliedRgba)
{
    m_parts->atlas.set(premultipliedRgba);
}

void Scene::clearChunks()
{
    m_parts->chunks->clear();
}

std::size_t Scene::terrainQuadsDrawn() const
{
    return m_parts->chunks->quadsDrawn();
}

void Scene::setShadows(const ShadowMap& shadows)
{
    // A new texture, so that patches still waiting for the old one cannot land on it.
    RawTexture texture(RawTexture::Format::Floats, nullptr);
    texture.set({shadows.size, 1}, bytesOf(shadows.heights));
    texture.node()->setParent(m_parts->root);
    m_parts->setUniform("shadows", texture.asUniform());
    if (const auto old = std::exchange(m_parts->shadows, texture))
        delete old->node();

    const glm::vec3 corner = shadows.bounds.min;
    const glm::vec3 scale = 1.0F / glm::vec3(glm::max(shadows.bounds.size(), 1));
    m_parts->setUniform("shadowsPlace", QVector4D(corner.x, corner.z, scale.x, scale.z));
    m_parts->setHeights(shadows.bounds);
}

void Scene::patchShadows(const ShadowPatch& patch)
{
    if (!patch.heights.empty())
        m_parts->shadows->patch({patch.corner, 0}, {patch.size, 1}, bytesOf(patch.heights));
    m_parts->setHeights(patch.bounds);
}

void Scene::setPlan(const QImage& premultipliedRgba, const QRectF& areaInXz)
{
    if (premultipliedRgba.isNull() || areaInXz.isEmpty()) {
        m_parts->plan.set({1, 1, 1}, QByteArray(4, 0));
        m_parts->setUniform("planPlace", QVector4D());
        return;
    }
    constexpr int widest = 4096; // Drivers refuse textures beyond a limit of their own.
    const QSize size = premultipliedRgba.size().boundedTo({widest, widest});
    const QImage image = premultipliedRgba.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    m_parts->plan.set(image);
    const glm::vec4 place(areaInXz.x(), areaInXz.y(), 1 / areaInXz.width(), 1 / areaInXz.height());
    m_parts->setUniform("planPlace", QVector4D(place.x, place.y, place.z, place.w));
}

void Scene::setOverlay(Layer layer, const Overlay& overlay)
{
    const Parts::OverlayBatches& batches = m_parts->overlays[static_cast<std::size_t>(layer)];
    batches.tiles.show(overlay.tiles);
    batches.boxes.show(overlay.boxes);
    batches.solids.show(overlay.solids);
    batches.figures.show(overlay.figures);
    batches.pins.show(overlay.pins);
    batches.roofs.show(overlay.roofs);
    batches.trees.show(overlay.trees);
    batches.faces.show(overlay.faces);
    batches.lines.show(overlay.lines);
}

void Scene::setPicture(const QImage& picture)
{
    m_parts->pictureEntity->setEnabled(!picture.isNull());
    if (!picture.isNull())
        m_parts->picture.set(picture);
}

void Scene::whenDrawn(const std::function<void()>& drawn)
{
    QRenderCaptureReply* reply = m_parts->capture->requestCapture(QRect(0, 0, 1, 1));
    QObject::connect(reply, &QRenderCaptureReply::completed, reply, [reply, drawn] {
        reply->deleteLater();
        drawn();
    });
}

} // namespace waywright
