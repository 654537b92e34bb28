#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/level/level.h"
#include "core/storage/files/files.h"

namespace waywright {

/// A mesh file as a planet round its origin, with a sea at `settings.seaLevel`. The level's
/// agent is `point`.
Result<Level> importPlanet(const Path& path, const ImportSettings& settings, Progress* progress);

} // namespace waywright
