#include "core/exchange/mesh/mesh_import.h"

#include "core/base/text.h"
#include "core/exchange/mesh/assimp_scene.h"
#include "core/exchange/mesh/gltf_scene.h"
#include "core/exchange/mesh/mesh_voxels.h"
#include "core/storage/yaml/field.h"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

namespace waywright {

namespace {

constexpr double mostMeshVoxels = 1 << 27;
constexpr int widestMesh = VoxelMap::limits.max.x - VoxelMap::limits.min.x - 4;

struct MeshSurvey {
    MeshSurvey(const SourceMesh& mesh, std::span<const Facet> facets)
    {
        for (const Facet& facet : facets) {
            const auto [a, b, c] = cornersOf(mesh, facet);
            const Aabb own{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
            bounds = bounds.united(own);
            shadows += glm::dot(glm::abs(doubledAreaOf({a, b, c})), glm::dvec3(0.5));
            rims += glm::dot(own.max - own.min, glm::dvec3(1));
        }
    }

    [[nodiscard]] glm::dvec3 size() const { return bounds.max - bounds.min; }
    [[nodiscard]] double widthAt(double voxelSize) const
    {
        return std::max({size().x, size().y, size().z}) / voxelSize;
    }

    /// Roughly. A sliver has no area, and still enters voxels along its length.
    [[nodiscard]] double voxelsAt(double voxelSize) const
    {
        return std::max(shadows / voxelSize, rims / 4) / voxelSize;
    }

    Aabb bounds{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    double shadows = 0; ///< The areas of its triangles, as seen along each axis.
    double rims = 0;
};

/// A wall gains less than a voxel's diagonal, so the first leaves a person the width of a door of 0.9 at any
/// angle.
constexpr std::array usualVoxelSizes{0.1, 0.125, 0.2, 0.25, 0.4, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0};

double finestVoxelSizeFor(const MeshSurvey& survey)
{
    constexpr double comfortable = 1 << 25;
    return *std::find_if(usualVoxelSizes.begin(), usualVoxelSizes.end() - 1, [&](double size) {
        return survey.voxelsAt(size) <= comfortable && survey.widthAt(size) <= widestMesh;
    });
}

Result<void> checkMeshSize(const MeshSurvey& survey, double voxelSize, const Path& path)
{
    const std::string atThisSize = "at a voxel size of " + formatNumber(voxelSize);
    constexpr std::string_view cure = "choose a larger voxel size, or a smaller mesh scale";
    if (survey.widthAt(voxelSize) > widestMesh)
        return failureIn(path, fmt::format("{} the mesh is {:.0f} voxels wide, and the limit is {}; {}",
                                           atThisSize, survey.widthAt(voxelSize), widestMesh, cure));
    if (survey.voxelsAt(voxelSize) > mostMeshVoxels)
        return failureIn(path,
                         fmt::format("{} the mesh makes about {:.0f} voxels, and the limit is {:.0f}; {}",
                                     atThisSize, survey.voxelsAt(voxelSize), mostMeshVoxels, cure));
    return {};
}

/// `wanted`, but centred along each axis on which that would not fit.
glm::dvec3 offsetIntoLimits(const Aabb& bounds, const VoxelScale& scale, glm::dvec3 wanted)
{
    for (int axis = 0; axis < 3; ++axis) {
        if ((bounds.min[axis] + wanted[axis]) / scale.size < VoxelMap::limits.min[axis] + 1 ||
            (bounds.max[axis] + wanted[axis]) / scale.size > VoxelMap::limits.max[axis] - 1)
            wanted[axis] = scale.toUnits(-std::round(bounds.centre()[axis] / scale.size));
    }
    return wanted;
}

void describeSize(const MeshSurvey& survey, double voxelSize, bool wasChosen, const Path& path,
                  ImportNotes& notes)
{
    const std::string size = fmt::format("{} by {} and {} high", formatRounded(survey.size().x),
                                         formatRounded(survey.size().z), formatRounded(survey.size().y));
    notes.summary += fmt::format("The mesh is {}, in voxels of {}\n", size, formatNumber(voxelSize));
    if (wasChosen || voxelSize == usualVoxelSizes.front())
        return;
    notes.warnings.push_back(
        {{textOf(path)},
         fmt::format(
             "the mesh is {}, which is too large for voxels of {}. It took {}, at which a person may not {}. "
             "If the file is not in metres, give a mesh scale, such as 0.01 for centimetres",
             size, formatNumber(usualVoxelSizes.front()), formatNumber(voxelSize),
             voxelSize > personAgent().stepUp ? "climb at all" : "pass narrow doors")});
}

} // namespace

Agent personAgent()
{
    return {.name = "person", .radius = 0.3, .height = 1.8, .stepUp = 0.4, .drop = 0.4};
}

Result<SourceMesh> readMesh(const Path& path)
{
    const std::string extension = lowerCased(textOf(path.extension()));
    auto mesh = extension == ".obj" ? readObj(path) : extension == ".fbx" ? readFbx(path) : readGltf(path);
    if (!mesh)
        return mesh;
    std::size_t corners = 0;
    for (const SourceMesh::Copy& copy : mesh->copies)
        corners += mesh->parts[copy.part].corners.size();
    if (corners == 0 || corners > 3 * SourceMesh::mostTriangles)
        return failureIn(path, corners == 0 ? "the file has no triangles" : tooManyTriangles());
    return mesh;
}

Result<Globe> importGlobe(const Path& path)
{
    const auto mesh = readMesh(path);
    if (!mesh)
        return failure(mesh.error());
    std::vector<TriangleCorners> triangles;
    std::ranges::transform(facetsOf(*mesh), std::back_inserter(triangles),
                           [&](const Facet& facet) { return cornersOf(*mesh, facet); });
    auto globe = Globe::fromTriangles(triangles);
    if (!globe)
        return failureIn(path, globe.error().message);
    return globe;
}

Result<Level> importMesh(const Path& path, const ImportSettings& settings, Progress* progress,
                         ImportNotes& notes)
{
    auto mesh = readMesh(path);
    if (!mesh)
        return failure(mesh.error());
    notes.files = mesh->files;
    notes.warnings = mesh->warnings;
    mesh->transform(glm::scale(glm::dmat4(1), glm::dvec3(settings.meshScale)));
    std::vector<Facet> facets = facetsOf(*mesh);
    const MeshSurvey survey(*mesh, facets);
    if (!std::isfinite(survey.shadows + survey.rims))
        return failureIn(path, "the file is damaged: a vertex or a transform is not a finite number");

    Level level{.agent = personAgent().name,
                .scale = {settings.voxelSize.value_or(finestVoxelSizeFor(survey))}};
    if (const auto fits = checkMeshSize(survey, level.scale.size, path); !fits)
        return failure(fits.error());
    describeSize(survey, level.scale.size, settings.voxelSize.has_value(), path, notes);
    notes.offset = offsetIntoLimits(survey.bounds, level.scale, settings.offset);
    if (notes.offset != glm::dvec3(0)) {
        level.properties = Data::map().add(std::string(importOffsetKey), dataOfPoint(notes.offset));
        notes.summary += fmt::format("It lay beyond the limits of a level, and was moved by {}\n",
                                     formatPoint(notes.offset));
    }
    mesh->transform(glm::translate(glm::dmat4(1), notes.offset));
    mesh->transform(glm::scale(glm::dmat4(1), glm::dvec3(1 / level.scale.size)));
    judgeSlopes(*mesh, facets, std::max(level.scale.toVoxels(personAgent().stepUp), 1.0));
    auto made = voxelizeMesh(*mesh, std::move(facets), progress);
    if (!made)
        return failure({}, "cancelled");
    if (made->voxels.empty())
        return failureIn(path, "no triangle has any area at this voxel size; choose a smaller one");
    level.voxels = std::move(made->voxels);
    level.materials = std::move(made->materials);
    return level;
}

} // namespace waywright
