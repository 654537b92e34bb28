#include "widgets/map/scene/chunk_entities.h"

#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>
#include <glm/ext/matrix_transform.hpp>

namespace waywright {
namespace {

/// Beyond this, coarse cubes would mislead more than slow frames hinder, so the budget gives way.
constexpr double widestCubePixels = 8;

std::vector<std::uint32_t> indicesOfQuads(std::size_t quads)
{
    std::vector<std::uint32_t> indices;
    indices.reserve(6 * quads);
    for (std::uint32_t first = 0; first < 4 * quads; first += 4)
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    return indices;
}

glm::dvec3 cornerToward(const CellBox& box, const glm::dvec3& direction)
{
    return glm::mix(box.min, box.max, glm::greaterThan(direction, glm::dvec3(0)));
}

} // namespace

ChunkEntities::ChunkEntities(Qt3DCore::QEntity* root, Qt3DRender::QLayer* stage, std::size_t quadBudget)
    : m_root(root), m_stage(stage), m_effect(makeEffect({{"terrain.vert", "terrain.frag"}}, root)),
      m_quadBudget(quadBudget)
{
}

void ChunkEntities::set(const ChunkMesh& mesh)
{
    if (const auto old = m_items.extract(mesh.coord)) {
        m_quadsDrawn -= old.mapped().quadsDrawn;
        delete old.mapped().drawn.entity;
    }
    if (mesh.vertices.empty())
        return;
    Item& item = m_items.emplace(mesh.coord, makeItem(mesh)).first->second;
    item.pixelSize = pixelSizeOf(item);
    show(item);
    // The slack keeps a stroke from changing how the rest of the map looks.
    if (m_quadsDrawn > m_quadBudget + m_quadBudget / 8 && m_cubePixels < widestCubePixels)
        fitBudget();
}

void ChunkEntities::clear()
{
    for (const auto& [coord, item] : std::exchange(m_items, {}))
        delete item.drawn.entity;
    m_quadsDrawn = 0;
    m_cubePixels = 0;
}

void ChunkEntities::setCamera(const Camera& camera)
{
    m_camera = camera;
    m_eye = camera.eye();
    const glm::dmat4 rows =
        glm::transpose(camera.projection() * glm::lookAt(m_eye, camera.target, camera.up()));
    m_sides = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    for (auto& [coord, item] : m_items)
        item.pixelSize = pixelSizeOf(item);
    fitBudget();
}

void ChunkEntities::setHidden(bool isHidden)
{
    if (std::exchange(m_isHidden, isHidden) != isHidden)
        setCamera(m_camera);
}

const ChunkEntities::Detail& ChunkEntities::Item::detailFor(double pixels) const
{
    std::size_t chosen = 0;
    while (chosen + 1 < details.size() && details[chosen + 1].grain <= pixels * pixelSize.value_or(0))
        ++chosen;
    return details[chosen];
}

ChunkEntities::Item ChunkEntities::makeItem(const ChunkMesh& mesh)
{
    Item item{
        mesh.solidsBox, mesh.solids,
        std::ranges::all_of(mesh.vertices, [](const TerrainVertex& vertex) { return vertex.normal.y < 64; })};
    const auto add = [&](int grain, const std::vector<TerrainVertex>& more) {
        item.details.push_back({grain, static_cast<int>(item.vertices.size() / sizeof(TerrainVertex)),
                                static_cast<int>(more.size() / 4)});
        item.vertices += bytesOf(more);
    };
    add(1, mesh.vertices);
    for (const CoarseMesh& coarse : mesh.coarser)
        add(coarse.grain, coarse.vertices);
    return item;
}

void ChunkEntities::giveEntity(Item& item) const
{
    using Qt3DCore::QAttribute;
    using Qt3DRender::QParameter;
    item.drawn = makeEntity(m_stage, m_effect);
    item.grain = new QParameter("grain", 1.0F);
    Qt3DCore::QGeometry* geometry = item.drawn.renderer->geometry();
    addBuffer(geometry,
              {sizeof(TerrainVertex),
               {{"vertexPosition", 0, 3},
                {"vertexColor", offsetof(TerrainVertex, color), 4, QAttribute::UnsignedByte},
                {"vertexNormal", offsetof(TerrainVertex, normal), 4, QAttribute::UnsignedByte},
                {"vertexOutward", offsetof(TerrainVertex, outward), 4, QAttribute::UnsignedByte}}},
              item.vertices);
    addBuffer(geometry, {sizeof(std::uint32_t), {{"", 0, 1, QAttribute::UnsignedInt}}},
              bytesOf(indicesOfQuads(item.details.front().quads)));
    geometry->attributes().last()->setAttributeType(QAttribute::IndexAttribute);

    Qt3DRender::QMaterial* material = item.drawn.material;
    RawTexture solids(RawTexture::Format::Bytes3D, material);
    solids.set(item.box.size(), item.solids);
    material->addParameter(item.grain);
    material->addParameter(new QParameter("solids", solids.asUniform()));
    material->addParameter(new QParameter("solidsCorner", toQt(item.box.min)));
    material->addParameter(new QParameter("solidsScale", toQt(1.0F / glm::vec3(item.box.size()))));
    item.drawn.entity->setParent(m_root);
}

bool ChunkEntities::isInView(const Item& item, int margin) const
{
    const CellBox box = item.box.grown(margin);
    // The underside of a deep map is many chunks that are seldom seen.
    if (item.facesOnlyDown && (m_camera.isOrthographic ? m_camera.pitch >= 0 : m_eye.y >= box.max.y))
        return false;
    return std::ranges::all_of(m_sides, [&](const glm::dvec4& side) {
        return glm::dot(side, glm::dvec4(cornerToward(box, glm::dvec3(side)), 1)) >= 0;
    });
}

std::optional<double> ChunkEntities::pixelSizeOf(const Item& item) const
{
    if (m_isHidden || !isInView(item, 0))
        return std::nullopt;
    return std::max(m_camera.pixelSizeAt(cornerToward(item.box, -m_camera.forward())), 0.0);
}

void ChunkEntities::show(Item& item)
{
    m_quadsDrawn -= std::exchange(item.quadsDrawn, 0);
    if (!item.pixelSize) {
        // One just out of view is kept, so that small moves to and fro upload nothing.
        if (item.drawn.entity != nullptr && isInView(item, Chunk::side / 2))
            item.drawn.entity->setEnabled(false);
        else
            delete std::exchange(item.drawn, {}).entity;
        return;
    }
    if (item.drawn.entity == nullptr)
        giveEntity(item);
    item.drawn.entity->setEnabled(true);
    const Detail& detail = item.detailFor(m_cubePixels);
    item.drawn.renderer->setIndexOffset(detail.firstVertex);
    item.drawn.renderer->setVertexCount(6 * detail.quads);
    item.grain->setValue(static_cast<float>(detail.grain));
    item.quadsDrawn = detail.quads;
    m_quadsDrawn += detail.quads;
}

void ChunkEntities::fitBudget()
{
    const auto quadsAt = [this](double pixels) {
        std::size_t quads = 0;
        for (const auto& [coord, item] : m_items)
            quads += item.pixelSize ? item.detailFor(pixels).quads : 0;
        return quads;
    };
    m_cubePixels = 0;
    while (m_cubePixels < widestCubePixels && quadsAt(m_cubePixels) > m_quadBudget)
        m_cubePixels += 0.5;
    for (auto& [coord, item] : m_items)
        show(item);
}

} // namespace waywright
