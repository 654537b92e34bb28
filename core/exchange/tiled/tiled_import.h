#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

/// An orthogonal map in XML or JSON, as a side view or as voxels seen from above. A tile is one unit.
Result<Level> importTiledMap(const Path& path, const ImportSettings& settings, Progress* progress,
                             ImportNotes& notes);

/// The layers that `ImportSettings::solidLayers` chooses among, the lowest first. The defaults depend on
/// `isTopDown`.
Result<std::vector<TiledLayerChoice>> tiledLayersOf(const Path& path, bool isTopDown = false);

} // namespace waywright
