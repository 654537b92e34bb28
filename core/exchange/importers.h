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
    Result<Level> (*read)(const Path& path, const ImportSettings& settings, Progress* progress,
                          ImportNotes& notes);
};

std::span<const Importer> importers();

/// By extension; null if there is none.
const Importer* importerFor(const Path& path);

/// The level takes the file's name, and unless it is a planet remembers it as its source. The settings must
/// be within their limits.
Result<Level> importLevel(const Path& path, const ImportSettings& settings = {}, Progress* progress = nullptr,
                          ImportNotes* notes = nullptr);

/// `level` as its source now gives it, with all that the designer has done to it.
Result<Level> importAgain(const Level& level, Progress* progress = nullptr, ImportNotes* notes = nullptr);

bool isFromMesh(const Level& level);

/// Its own file first.
std::vector<Path> filesOf(const LevelSource& source);

/// Reads them all. A source whose own file is missing has not changed.
bool hasChanged(const LevelSource& source);

/// Adds the agent that an imported level names, unless the project has it.
void addAgentOf(const Level& imported, ProjectSettings& settings);

} // namespace waywright
