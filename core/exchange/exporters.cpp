#include "core/exchange/exporters.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/godot_import.h"
#include "core/exchange/mesh_writers.h"
#include "core/exchange/surface_markers.h"
#include "core/exchange/vox_export.h"
#include "core/level/zone_cut.h"
#include "core/storage/files/output_files.h"
#include "core/storage/folders/file_names.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Result<Project> partToExport(Project project, const ExportSettings& settings)
{
    if (settings.level.empty() && settings.zone.empty())
        return project;
    const std::string name = settings.level.empty() ? project.firstLevelName() : settings.level;
    const Level* level = project.findLevel(name);
    if (level == nullptr)
        return failure(
            {}, fmt::format("there is no level '{}'{}", name, suggestionFor(name, keysOf(project.levels))));
    const Zone* zone = findNamed(level->zones, settings.zone);
    if (zone == nullptr && !settings.zone.empty())
        return failure({}, fmt::format("{} has no zone '{}'{}", name, settings.zone,
                                       suggestionFor(settings.zone, namesOf(level->zones))));
    if (zone != nullptr && isPlanet(*level))
        return failure(
            {}, fmt::format(
                    "'{}' is a planet, whose ground is closed and cannot be cut to a zone; export it whole",
                    name));
    if (zone != nullptr && isSideView(*level))
        return failure(
            {}, fmt::format("'{}' is a side view, which cannot be cut to a zone; export it whole", name));
    Level part = zone != nullptr ? levelWithin(*level, *zone) : *level;
    project.levels.clear();
    project.scenarios.clear();
    project.settings.startLevel = name;
    project.put(std::move(part));
    return project;
}

/// A planet or a side view is left out with a warning, unless no level remains.
Result<void> checkForVox(const Project& project, std::vector<Error>* warnings)
{
    std::vector<Error> leftOut;
    for (const auto& [name, level] : project.levels) {
        if (!level->hasVoxels())
            leftOut.push_back(
                {level->origin,
                 fmt::format("'{}' is a {}, which has no voxels for a .vox file; export it as a mesh", name,
                             level->traits().noun)});
    }
    if (!leftOut.empty() && leftOut.size() == project.levels.size())
        return failure(leftOut.front());
    if (warnings != nullptr)
        warnings->insert(warnings->end(), leftOut.begin(), leftOut.end());
    return {};
}

/// `game.yaml` does not list meshes and `.vox` files, so an earlier export's are known by their content.
Result<void> checkModelFiles(const FileChanges& changes, const Path& folder)
{
    constexpr std::size_t largestRead = std::size_t{4} << 30;
    const auto isExported = [&](const Path& file) {
        const std::string bytes =
            isFile(folder / gameFileName) ? readFile(file, largestRead).value_or("") : "";
        return file.extension() == ".vox" ? isOwnVoxFile(bytes) : isOwnMeshFile(bytes);
    };
    for (const auto& [relative, bytes] : changes.written) {
        if (!relative.starts_with("meshes/") && !relative.starts_with("vox/"))
            continue;
        if (auto free = checkOutput(folder / pathOf(relative), bytes, {"part of an export", isExported});
            !free)
            return free;
    }
    return {};
}

Result<void> addMeshFiles(FileChanges& changes, const Level& level, const std::string& stem,
                          const ExportSettings& settings, Progress* progress)
{
    const EngineSpace& space = settings.space;
    return surfaceOf(level, settings.mesh == MeshFormat::Obj ? space.toObj() : space.toGltf(), progress)
        .map([&](SurfaceMesh mesh) {
            mesh.markers = markersOf(level, space);
            if (space.preset == EnginePreset::Godot && settings.mesh != MeshFormat::Obj)
                fitToGodot(mesh);
            const std::string path = "meshes/" + stem;
            if (settings.mesh == MeshFormat::Glb) {
                changes.written[path + ".glb"] = writeGlb(mesh);
            } else if (settings.mesh == MeshFormat::Gltf) {
                changes.written[path + ".gltf"] = writeGltf(mesh);
            } else {
                changes.written[path + ".obj"] = writeObj(mesh, stem + ".mtl");
                changes.written[path + ".mtl"] = writeMtl(mesh);
            }
        });
}

} // namespace

Result<std::vector<std::string>> exportProject(const Project& project, const Path& folder,
                                               const ExportSettings& settings, Progress* progress,
                                               std::vector<Error>* warnings)
{
    const auto part = partToExport(project, settings);
    if (!part)
        return failure(part.error());
    if (const auto fits = settings.writesVox ? checkForVox(*part, warnings) : Result<void>(); !fits)
        return failure(fits.error());
    auto changes =
        changesToExportGame(*part, folder, settings.space, progress, warnings, settings.parsesExpressions);
    if (!changes)
        return failure(changes.error());
    std::vector<std::string> stems;
    FileNames portable;
    for (const auto& [name, level] : part->levels) {
        if (const auto fault = faultInFileName(name);
            fault && (settings.writesVox || settings.mesh != MeshFormat::None))
            return failure(level->origin, fmt::format("the level '{}': {}", name, *fault));
        stems.push_back(unusedName(asOneWord(name), stems));
        const std::string stem = portable.claim({}, stems.back(), {});
        if (settings.mesh != MeshFormat::None) {
            if (const auto added = addMeshFiles(*changes, *level, stem, settings, progress); !added)
                return failure(added.error());
        }
        if (settings.writesVox && level->hasVoxels()) {
            auto bytes = writeVox(*level, progress);
            if (!bytes)
                return failure(bytes.error());
            changes->written["vox/" + stem + ".vox"] = std::move(*bytes);
        }
    }
    if (!proceed(progress, 1, 1))
        return failure({}, "cancelled");
    return checkModelFiles(*changes, folder)
        .and_then([&] { return commitChanges(folder, *changes); })
        .map([&] { return keysOf(changes->written); });
}

} // namespace waywright
