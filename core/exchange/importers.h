#pragma once

#include "core/base/progress.h"
#include "core/exchange/settings/import_settings.h"
#include "core/exchange/tiled/tiled_import.h"
#include "core/level/project.h"
#include "core/storage/files/files.h"

#include <span>

namespace waywright {

struct Importer {
    /// Which of the settings it reads.
    enum class Kind { Plain, Heightmap, RawHeightmap, Mesh, Tiled };

    std::string_view description;
    std::string_view extension; ///< In lower case, with its dot.
    Kind kind;
    /// Null for a Tiled map, whose importer also gives notes.
    Result<Level> (*read)(const Path& path, const ImportSettings& settings, Progress* progress);
};

std::span<const Importer> importers();

/// By extension; null if there is none.
const Importer* importerFor(const Path& path);

/// The level takes the file's name. The settings must be within their limits.
Result<Level> importLevel(const Path& path, const ImportSettings& settings = {}, Progress* progress = nullptr,
                          ImportNotes* notes = nullptr);

/// Adds the agent that an imported side view or voxel map names, unless the project has it.
void addAgentOf(const Level& imported, ProjectSettings& settings);

} // namespace waywright
