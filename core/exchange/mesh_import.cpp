#include "core/exchange/mesh_import.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/mesh_source.h"
#include "core/exchange/srgb.h"
#include "core/exchange/triangle_voxels.h"
#include "core/storage/files/text_file.h"
#include "core/storage/yaml/field.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <list>

namespace waywright {
namespace {

constexpr double mostMeshVoxels = 1 << 27;

/// Gives Assimp the prepared bytes in place of the file, and the files that it names from the disk.
class PreparedFiles : public Assimp::DefaultIOSystem {
public:
    PreparedFiles(std::string name, std::string_view bytes) : m_name(std::move(name)), m_bytes(bytes) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override
    {
        if (file == m_name)
            return streamOf(m_bytes);
        if (lowerCased(file).ends_with(".mtl")) {
            auto text = readMeshText(pathOf(file));
            return text ? streamOf(m_materialFiles.emplace_back(std::move(*text))) : nullptr;
        }
        return isFile(pathOf(file)) ? DefaultIOSystem::Open(file, mode) : nullptr;
    }

private:
    static Assimp::IOStream* streamOf(std::string_view bytes)
    {
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    std::list<std::string> m_materialFiles;
    std::string m_name;
    std::string_view m_bytes;
};

struct PlacedMesh {
    const aiMesh* mesh;
    glm::dmat4 toVoxels;
};

/// Transforms are composed in doubles, so that a distant node keeps its shape.
std::vector<PlacedMesh> placeMeshes(const aiScene& scene, const glm::dmat4& toVoxels)
{
    std::vector<PlacedMesh> placed;
    std::vector<std::pair<const aiNode*, glm::dmat4>> waiting{{scene.mRootNode, toVoxels}};
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const aiNode* node = waiting[next].first;
        glm::dmat4 own(1);
        for (int entry = 0; entry < 16; ++entry)
            own[entry % 4][entry / 4] = node->mTransformation[entry / 4][entry % 4];
        const glm::dmat4 whole = waiting[next].second * own;
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
            placed.push_back({scene.mMeshes[mesh], whole});
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            waiting.emplace_back(child, whole);
    }
    return placed;
}

/// Stops, and gives false, as soon as `visit` does. A vertex that is meant to lie between two voxels is off
/// by a float's error, so one within `snapDistance` of a whole number is put there.
template <typename Visit>
bool forEachMeshTriangle(const std::vector<PlacedMesh>& meshes, Visit visit, double snapDistance = 1e-3)
{
    for (const auto& [mesh, toVoxels] : meshes) {
        const bool isMirrored = glm::determinant(glm::dmat3(toVoxels)) < 0;
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            if (face.mNumIndices != 3)
                continue;
            TriangleCorners corners;
            for (int i = 0; i < 3; ++i) {
                const aiVector3D& vertex = mesh->mVertices[face.mIndices[isMirrored ? 2 - i : i]];
                const glm::dvec3 exact(toVoxels * glm::dvec4(vertex.x, vertex.y, vertex.z, 1));
                const glm::dvec3 whole = glm::round(exact);
                corners[i] =
                    glm::mix(exact, whole, glm::lessThan(glm::abs(exact - whole), glm::dvec3(snapDistance)));
            }
            if (!visit(corners, mesh->mMaterialIndex))
                return false;
        }
    }
    return true;
}

struct MeshSurvey {
    std::size_t triangles = 0;
    double voxels = 0;
    glm::dvec3 lowest{HUGE_VAL};
    glm::dvec3 highest{-HUGE_VAL};
};

Result<MeshSurvey> surveyMeshes(const std::vector<PlacedMesh>& meshes, const Path& path, double voxelSize)
{
    MeshSurvey survey;
    const bool isFewEnough = forEachMeshTriangle(meshes, [&](const TriangleCorners& corners, unsigned) {
        for (const glm::dvec3& corner : corners) {
            survey.lowest = glm::min(survey.lowest, corner);
            survey.highest = glm::max(survey.highest, corner);
        }
        survey.voxels += estimateVoxelsOf(corners);
        return ++survey.triangles <= mostMeshTriangles;
    });
    if (!isFewEnough)
        return failureIn(path, tooManyTriangles());
    if (survey.triangles == 0)
        return failureIn(path, "the file has no triangles");
    if (!std::isfinite(survey.voxels))
        return failureIn(path, "the file is damaged: a vertex or a transform is not a finite number");
    const glm::dvec3 size = survey.highest - survey.lowest;
    const int widest = VoxelMap::limits.size().x - 4;
    const std::string atThisSize = "at a voxel size of " + formatNumber(voxelSize);
    if (const double width = std::max({size.x, size.y, size.z}); width > widest)
        return failureIn(path, fmt::format("{} the mesh is {:.0f} voxels wide, and the limit is {}; choose a "
                                           "larger voxel size",
                                           atThisSize, width, widest));
    if (survey.voxels > mostMeshVoxels)
        return failureIn(path, fmt::format("{} the mesh makes about {:.0f} voxels, and the limit is {:.0f}; "
                                           "choose a larger voxel size",
                                           atThisSize, survey.voxels, mostMeshVoxels));
    return survey;
}

/// Centres the mesh on each axis along which it would not fit.
glm::dvec3 offsetIntoLimits(const MeshSurvey& survey)
{
    glm::dvec3 offset(0);
    for (int axis = 0; axis < 3; ++axis) {
        if (survey.lowest[axis] < VoxelMap::limits.min[axis] + 1 ||
            survey.highest[axis] > VoxelMap::limits.max[axis] - 1)
            offset[axis] = -std::round((survey.lowest[axis] + survey.highest[axis]) / 2);
    }
    return offset;
}

/// Adds a material for `source`; once there is no room, gives the nearest in colour.
MaterialId adoptMaterial(Materials& materials, const aiMaterial& source, bool isLinear)
{
    std::string name(trimmed(source.GetName().C_Str()));
    const bool isUnnamed = name.empty() || name == AI_DEFAULT_MATERIAL_NAME;
    std::uint32_t color = Material().color;
    if (aiColor4D given; source.Get(AI_MATKEY_COLOR_DIFFUSE, given) == AI_SUCCESS) {
        const glm::dvec3 channels(given.r, given.g, given.b);
        color = colorOfChannels(isLinear ? glm::convertLinearToSRGB(channels) : channels);
    }
    if (materials.size() == mostMaterials)
        return std::ranges::min_element(materials, {},
                                        [&](const Material& other) {
                                            return glm::distance(channelsOf(other.color), channelsOf(color));
                                        })
            ->id;
    // A mesh file's text may be in any encoding, and a level's must be UTF-8.
    const bool isUtf8 = decodeText(name, {}).has_value();
    std::ranges::replace_if(
        name, [&](unsigned char letter) { return letter <= ' ' || (letter > '~' && !isUtf8); }, '_');
    materials.push_back({unusedName(isUnnamed ? "surface" : name, namesOf(materials)),
                         static_cast<MaterialId>(materials.size() + 1), color});
    return materials.back().id;
}

/// The scene belongs to `reader`.
Result<const aiScene*> readScene(const Path& path, const MeshSource& source, Assimp::Importer& reader)
{
    reader.SetIOHandler(std::make_unique<PreparedFiles>(textOf(path), source.bytes).release());
    const aiScene* scene =
        reader.ReadFile(textOf(path), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (scene == nullptr || scene->mRootNode == nullptr)
        return failureIn(path, fmt::format("cannot read the mesh: {}", reader.GetErrorString()));
    return scene;
}

} // namespace

Result<Globe> importGlobe(const Path& path)
{
    const auto source = readMeshSource(path);
    Assimp::Importer reader;
    const auto scene = source.and_then([&](const MeshSource& read) { return readScene(path, read, reader); });
    if (!scene)
        return failure(scene.error());
    std::vector<std::array<glm::dvec3, 3>> triangles;
    const auto add = [&](const TriangleCorners& corners, unsigned /*material*/) {
        triangles.push_back(corners);
        return triangles.size() <= mostMeshTriangles;
    };
    if (!forEachMeshTriangle(placeMeshes(**scene, glm::translate(glm::dmat4(1), source->origin)), add, 0))
        return failureIn(path, tooManyTriangles());
    auto globe = Globe::fromTriangles(triangles);
    if (!globe)
        return failureIn(path, globe.error().message);
    return globe;
}

Result<Level> importMesh(const Path& path, const ImportSettings& settings, Progress* progress)
{
    const auto source = readMeshSource(path);
    if (!source)
        return failure(source.error());
    Assimp::Importer reader;
    const auto read = readScene(path, *source, reader);
    if (!read)
        return failure(read.error());
    const aiScene* scene = *read;

    const std::vector<PlacedMesh> meshes =
        placeMeshes(*scene, glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / settings.voxelSize)),
                                           source->origin));
    const auto survey = surveyMeshes(meshes, path, settings.voxelSize);
    if (!survey)
        return failure(survey.error());
    const glm::dvec3 offset = offsetIntoLimits(*survey);

    Level level;
    VoxelEdit edit;
    std::vector<MaterialId> ids(scene->mNumMaterials, air);
    std::size_t done = 0;
    const bool isFinished =
        forEachMeshTriangle(meshes, [&](const TriangleCorners& corners, unsigned material) {
            if (ids[material] == air)
                ids[material] = adoptMaterial(level.materials, *scene->mMaterials[material], source->isGltf);
            voxelizeTriangle(edit, {corners[0] + offset, corners[1] + offset, corners[2] + offset},
                             ids[material]);
            return proceed(progress, ++done, survey->triangles);
        });
    if (!isFinished)
        return failure({}, "cancelled");
    level.voxels = std::move(edit).finish();
    if (level.voxels.empty())
        return failureIn(path, "no triangle has any area at this voxel size; choose a smaller one");
    if (offset != glm::dvec3(0))
        level.properties = Data::map().add(std::string(importOffsetKey), dataOfPoint(offset));
    return level;
}

} // namespace waywright
