#include "core/exchange/importers.h"

#include "core/base/text.h"
#include "core/exchange/heightmap_import.h"
#include "core/exchange/mesh/mesh_import.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/planet_import.h"
#include "core/exchange/vox_import.h"
#include "core/level/project.h"

#include "core/base/hash.h"
#include "core/exchange/merging.h"
#include "core/exchange/replacing.h"
#include "core/exchange/settings/options_format.h"
#include "core/exchange/voxel_benchmark.h"
#include "core/level/templates.h"
#include "core/worlds/side/side_kind.h"

#include <fmt/core.h>
#include <utf8.h>

namespace waywright {
namespace {

template <auto Read>
Result<Level> withoutSettings(const Path& path, const ImportSettings& /*settings*/, Progress* progress,
                              ImportNotes& /*notes*/)
{
    return Read(path, progress);
}

std::string hashOfFiles(const LevelSource& source)
{
    constexpr std::size_t largest = std::size_t{1} << 30;
    Hasher hasher;
    for (const Path& file : filesOf(source)) {
        // Git may check text out with either line end.
        std::string bytes = readFile(file, largest).value_or("");
        if (bytes.find('\0') == std::string::npos)
            std::erase(bytes, '\r');
        hasher.addBytes(bytes).addInteger(std::ssize(bytes));
    }
    return fmt::format("{:016x}", hasher.value());
}

LevelSource sourceOfImport(const Level& level, const Path& path, ImportSettings settings,
                           const ImportNotes& notes)
{
    std::error_code unknown;
    const auto whole = [&](const Path& file) {
        return std::filesystem::absolute(file, unknown).lexically_normal();
    };
    std::set<std::string> uses;
    for (const Path& file : notes.files)
        uses.insert(
            utf8::replace_invalid(textOf(whole(file).lexically_proximate(whole(path).parent_path()))));
    settings.offset = notes.offset;
    LevelSource source{.file = utf8::replace_invalid(textOf(whole(path))),
                       .uses = {uses.begin(), uses.end()},
                       .options = writeImportOptions(settings),
                       .voxelSize = level.scale.size,
                       .voxels = level.voxels,
                       .things = hashesOfThingsIn(level)};
    source.hash = hashOfFiles(source);
    return source;
}

} // namespace

std::span<const Importer> importers()
{
    using enum Importer::Kind;
    static constexpr std::array all{
        Importer{"MagicaVoxel scene", ".vox", Plain, withoutSettings<importVox>},
        Importer{"PNG heightmap", ".png", Heightmap, importPngHeightmap},
        Importer{"RAW heightmap", ".raw", RawHeightmap, importRawHeightmap},
        Importer{"RAW heightmap", ".r16", RawHeightmap, importRawHeightmap},
        Importer{"OBJ mesh", ".obj", Mesh, importMesh},
        Importer{"glTF mesh", ".gltf", Mesh, importMesh},
        Importer{"glTF mesh", ".glb", Mesh, importMesh},
        Importer{"FBX mesh", ".fbx", Mesh, importMesh},
        Importer{"Moving AI map", ".map", Plain, withoutSettings<importMovingAiMap>},
        Importer{"Moving AI voxel map", ".3dmap", Plain, withoutSettings<importVoxelMap>},
        Importer{"Tiled map", ".tmx", Tiled, importTiledMap},
        Importer{"Tiled map", ".tmj", Tiled, importTiledMap},
        Importer{"Tiled map", ".json", Tiled, importTiledMap}};
    return all;
}

const Importer* importerFor(const Path& path)
{
    const auto found =
        std::ranges::find(importers(), lowerCased(textOf(path.extension())), &Importer::extension);
    return found == importers().end() ? nullptr : &*found;
}

Result<Level> importLevel(const Path& path, const ImportSettings& settings, Progress* progress,
                          ImportNotes* notes)
{
    const Importer* importer = importerFor(path);
    if (importer == nullptr && !settings.isPlanet) {
        std::vector<std::string> known;
        for (const Importer& each : importers())
            known.push_back(fmt::format("{} ({})", each.description, each.extension));
        return failureIn(path,
                         "Waywright cannot import this kind of file; it imports: " + joined(known, ", "));
    }
    ImportNotes unread;
    ImportNotes& taken = notes != nullptr ? *notes : unread;
    auto level = settings.isPlanet ? importPlanet(path, settings, progress)
                                   : importer->read(path, settings, progress, taken);
    if (!level)
        return level;
    const std::string stem = textOf(path.stem());
    level->name = faultInFileName(stem) ? "imported" : stem;
    if (!settings.isPlanet)
        level->source = sourceOfImport(*level, path, settings, taken);
    return level;
}

Result<Level> importAgain(const Level& level, Progress* progress, ImportNotes* notes)
{
    if (!level.source)
        return failure(
            {level.origin.file},
            fmt::format("'{}' does not remember a file that it was imported from; replace its ground instead",
                        level.name));
    const Path file = pathOf(level.source->file);
    if (!isFile(file))
        return failure(level.source->origin,
                       fmt::format("the source of '{}', {}, is missing; if it has moved, say where to",
                                   level.name, textOf(file)));
    ImportNotes unread;
    ImportNotes& told = notes != nullptr ? *notes : unread;
    return readImportOptions(*level.source)
        .and_then(
            [&](const ImportSettings& settings) { return importLevel(file, settings, progress, notes); })
        .and_then([&](Level imported) { return withLaterSource(level, std::move(imported), told.warnings); });
}

bool isFromMesh(const Level& level)
{
    const Importer* importer = level.source ? importerFor(pathOf(level.source->file)) : nullptr;
    return importer != nullptr && importer->kind == Importer::Kind::Mesh;
}

std::vector<Path> filesOf(const LevelSource& source)
{
    std::vector<Path> files{pathOf(source.file)};
    for (const std::string& used : source.uses)
        files.push_back((files.front().parent_path() / pathOf(used)).lexically_normal());
    return files;
}

bool hasChanged(const LevelSource& source)
{
    return isFile(pathOf(source.file)) && hashOfFiles(source) != source.hash;
}

void addAgentOf(const Level& imported, ProjectSettings& settings)
{
    for (const Agent& usual : {jumperAgent(), flyerAgent(), personAgent()}) {
        if (imported.agent == usual.name && !settings.findAgent(imported.agent))
            settings.agents.push_back(usual);
    }
}

} // namespace waywright
