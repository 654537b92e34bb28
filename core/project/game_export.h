#pragma once

#include "core/base/progress.h"
#include "core/formats/export/engine_space.h"
#include "core/formats/export/export_format.h"
#include "core/level/project.h"
#include "core/storage/folders/file_transaction.h"
#include "core/storage/yaml/yaml_file.h"

namespace waywright {

/// Writes `game.yaml` and the chunks and navmeshes that it lists, all or nothing, and returns their paths
/// relative to `folder`. It refuses a project with an error, an export that would not load, and to replace a
/// file that is not an earlier export's.
Result<std::vector<std::string>> exportGame(const Project& project, const Path& folder);

/// What `exportGame` would change, for those who add files of their own. With a preset, the levels'
/// placements are in that engine's coordinates. `warnings` receives what could not be exported in full.
Result<FileChanges> changesToExportGame(const Project& project, const Path& folder, const EngineSpace& space,
                                        Progress* progress = nullptr, std::vector<Error>* warnings = nullptr,
                                        bool parsesExpressions = false);

} // namespace waywright
