#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

// Each pixel becomes a column that stands on y = 0. The image's columns lie along x, and its rows along z.
Result<Level> importPngHeightmap(const Path& path, const ImportSettings& settings, Progress* progress,
                                 ImportNotes& notes);
Result<Level> importRawHeightmap(const Path& path, const ImportSettings& settings, Progress* progress,
                                 ImportNotes& notes);

} // namespace waywright
