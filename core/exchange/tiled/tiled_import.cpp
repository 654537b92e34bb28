#include "core/exchange/tiled/tiled_import.h"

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
        if (isSideView(level) && notes.solidLayers->empty())
            notes.warnings.push_back(
                {{map.place.file}, "no layer is solid, so there is nothing to stand on"});
        return level;
    } catch (const Error& error) {
        return failure(error);
    }
}

Result<std::vector<TiledLayerChoice>> tiledLayersOf(const Path& path, bool isTopDown)
{
    try {
        const TiledMap map = readTiledMap(path, nullptr);
        return TiledRoles(map, {.isTopDown = isTopDown}).choices();
    } catch (const Error& error) {
        return failure(error);
    }
}

} // namespace waywright
