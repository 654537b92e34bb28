#pragma once

#include "core/base/progress.h"
#include "core/formats/export/export_format.h"
#include "core/formats/folders/file_transaction.h"
#include "core/formats/yaml/field.h"
#include "core/level/project.h"

namespace waywright {

/// Adds the files for each level and each agent that it uses, and gives a game's `navmeshes`. What Detour
/// cannot hold is told there, and in `warnings` unless that is null.
Result<Data> addNavmeshFiles(FileChanges& changes, const Project& project, Progress* progress,
                             std::vector<Error>* warnings);

} // namespace waywright
