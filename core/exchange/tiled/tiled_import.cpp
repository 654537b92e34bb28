#include "core/exchange/tiled/tiled_import.h"

#include "core/base/named.h"
#include "core/exchange/tiled/tiled_points.h"
#include "core/exchange/tiled/tiled_side_view.h"
#include "core/exchange/tiled/tiled_top_down.h"
#include "core/worlds/side/side_ground.h"

namespace waywright {

Result<Level> importTiledMap(const Path& path, const ImportSettings& settings, Progress* progress,
                             ImportNotes& notes)
{
    try {
        const TiledMap map = readTiledMap(path, progress);
        const TiledRoles roles(map, settings);
        roles.addTo(notes);
        TiledPictures pictures(notes.warnings);
        pictures.warnOfMissing(map);
        Level level = settings.isTopDown ? topDownLevelOf(map, roles, progress)
                                         : sideViewOf(map, roles, pictures, progress);
        if (!map.properties.children.empty())
            level.properties = map.properties;
        addTiledPoints(map, level);
        notes.files = pictures.files();
        notes.files.insert(notes.files.end(), map.files.begin(), map.files.end());
        if (isSideView(level) && std::ranges::none_of(*notes.layers, &TiledLayerNote::isSolid))
            notes.warnings.push_back(
                {{map.place.file}, "no layer is solid, so there is nothing to stand on"});
        return level;
    } catch (const Error& error) {
        return failure(error);
    }
}

Result<TiledPreview> previewTiledMap(const Path& path, const ImportSettings& settings)
{
    try {
        const TiledMap map = readTiledMap(path, nullptr);
        const TiledRoles roles(map, settings);
        ImportNotes notes;
        roles.addTo(notes);
        TiledPreview preview{std::move(*notes.layers)};
        for (const TiledLayerNote& layer : preview.layers)
            preview.shapes.push_back(plainShapesOf(map, *findNamed(map.layers, layer.name), roles));
        return preview;
    } catch (const Error& error) {
        return failure(error);
    }
}

} // namespace waywright
