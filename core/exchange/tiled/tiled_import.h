#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

/// An orthogonal map in XML or JSON, as a side view or as voxels seen from above. A tile is one unit.
Result<Level> importTiledMap(const Path& path, const ImportSettings& settings, Progress* progress,
                             ImportNotes& notes);

struct TiledPreview {
    std::vector<TiledLayerNote> layers;
    std::vector<std::vector<SideShape>> shapes; ///< By layer, as in a side view.
};

/// What an import would make of each layer.
Result<TiledPreview> previewTiledMap(const Path& path, const ImportSettings& settings);

} // namespace waywright
