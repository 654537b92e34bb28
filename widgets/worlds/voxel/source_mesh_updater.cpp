#include "widgets/worlds/voxel/source_mesh_updater.h"

#include "core/exchange/importers.h"
#include "core/exchange/mesh/mesh_import.h"
#include "core/exchange/settings/options_format.h"
#include "widgets/map/scene/scene.h"
#include "widgets/theme/theme.h"

#include <glm/gtc/matrix_transform.hpp>

namespace waywright {

namespace {

QImage imageOfTexture(const Bitmap* texture)
{
    const Bitmap white{{1, 1}, {Bitmap::Pixel(255)}};
    const Bitmap& shown = texture != nullptr ? *texture : white;
    return QImage(&shown.pixels.front().r, shown.size.x, shown.size.y, QImage::Format_RGBA8888).copy();
}

std::vector<TexturedMesh> artOfSourceMesh(const SourceMesh& mesh, const glm::dmat4& toLevel)
{
    std::map<std::pair<const Bitmap*, bool>, TexturedMesh> batches;
    for (const SourceMesh::Copy& copy : mesh.copies) {
        const SourceMesh::Part& part = mesh.parts[copy.part];
        const SourceMesh::Paint& paint = mesh.paints[part.paint];
        const glm::dmat4 place = toLevel * copy.place;
        auto& vertices = batches[{paint.texture.get(), paint.isCutOut}].vertices;
        for (std::size_t i = 0; i < part.corners.size(); ++i) {
            const glm::vec3 color = paint.color * (part.colors.empty() ? glm::vec3(1) : part.colors[i]);
            vertices.push_back({glm::vec3(place * glm::dvec4(part.corners[i], 1)),
                                part.uvs.empty() ? glm::vec2(0) : part.uvs[i],
                                Bytes4(glm::clamp(color, 0.0F, 1.0F) * 255.0F, 255)});
        }
    }
    std::vector<TexturedMesh> art;
    for (auto& [key, batch] : batches) {
        if (!batch.vertices.empty())
            art.push_back({std::move(batch.vertices), imageOfTexture(key.first), key.second});
    }
    return art;
}

Result<std::vector<TexturedMesh>> readArtOf(const LevelSource& source, double growth)
{
    return readImportOptions(source).and_then([&](const ImportSettings& settings) {
        const glm::dmat4 moved =
            glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(growth)), settings.offset);
        return readMesh(pathOf(source.file)).map([&](const SourceMesh& mesh) {
            return artOfSourceMesh(mesh, glm::scale(moved, glm::dvec3(settings.meshScale)));
        });
    });
}

} // namespace

bool hasSourceMesh(const Level* level)
{
    return level != nullptr && level->hasVoxels() && isFromMesh(*level);
}

SourceMeshUpdater::SourceMeshUpdater(Document& document, Scene& scene)
    : m_document(document), m_scene(scene), m_reading(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, &SourceMeshUpdater::refresh);
    connect(&document, &Document::projectChanged, this, &SourceMeshUpdater::refresh);
}

void SourceMeshUpdater::setWanted(bool isWanted)
{
    m_isWanted = isWanted;
    refresh();
}

void SourceMeshUpdater::refresh()
{
    const Level* level = m_isWanted && hasSourceMesh(m_document.level()) ? m_document.level() : nullptr;
    const auto wanted = level != nullptr ? std::tuple(level->source->file, level->source->hash,
                                                      level->source->options, level->scale.size)
                                         : decltype(m_shown)();
    if (std::exchange(m_shown, wanted) == wanted)
        return;
    m_reading.abandon();
    m_scene.setSourceMesh({});
    if (level == nullptr)
        return;
    m_reading.start(
        "Reading the source mesh",
        [source = *level->source, size = level->scale.size](Progress&) {
            return readArtOf(source, size / source.voxelSize);
        },
        [this](const Result<std::vector<TexturedMesh>>& art) {
            if (art)
                m_scene.setSourceMesh(*art);
            else
                Q_EMIT m_document.remarked("The source mesh cannot be shown. " + qt(art.error().toString()));
        });
}

} // namespace waywright
