#pragma once

#include "core/exchange/settings/import_settings.h"
#include "core/level/level_source.h"

namespace waywright {

/// For `LevelSource::options`: those that differ from the defaults.
Data writeImportOptions(const ImportSettings& settings);
Result<ImportSettings> readImportOptions(const LevelSource& source);

} // namespace waywright
