#include "core/exchange/importers.h"

#include "core/base/text.h"
#include "core/exchange/heightmap_import.h"
#include "core/exchange/mesh_import.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/planet_import.h"
#include "core/exchange/vox_import.h"
#include "core/level/project.h"

#include "core/exchange/voxel_benchmark.h"
#include "core/level/templates.h"
#include "core/worlds/side/side_kind.h"

#include <fmt/core.h>

namespace waywright {
namespace {

template <auto Read>
Result<Level> withoutSettings(const Path& path, const ImportSettings& /*settings*/, Progress* progress)
{
    return Read(path, progress);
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
        Importer{"Moving AI map", ".map", Plain, withoutSettings<importMovingAiMap>},
        Importer{"Moving AI voxel map", ".3dmap", Plain, withoutSettings<importVoxelMap>},
        Importer{"Tiled map", ".tmx", Tiled, nullptr},
        Importer{"Tiled map", ".tmj", Tiled, nullptr},
        Importer{"Tiled map", ".json", Tiled, nullptr}};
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
    const auto read = [&] {
        if (settings.isPlanet)
            return importPlanet(path, settings, progress);
        if (importer->kind == Importer::Kind::Tiled)
            return importTiledMap(path, settings, progress, notes != nullptr ? *notes : unread);
        return importer->read(path, settings, progress);
    };
    auto level = read();
    if (const std::string stem = textOf(path.stem()); level)
        level->name = faultInFileName(stem) ? "imported" : stem;
    return level;
}

void addAgentOf(const Level& imported, ProjectSettings& settings)
{
    if (const Agent usual = isSideView(imported) ? jumperAgent() : flyerAgent();
        imported.agent == usual.name && !settings.findAgent(imported.agent))
        settings.agents.push_back(usual);
}

} // namespace waywright
