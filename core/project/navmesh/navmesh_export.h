#pragma once

#include "core/base/progress.h"
#include "core/formats/export/export_format.h"
#include "core/level/project.h"
#include "core/storage/folders/file_transaction.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// Adds the files for each level and each agent that it uses, and gives a game's `navmeshes`. What Detour
/// cannot hold is told there, and in `warnings` unless that is null.
Result<Data> addNavmeshFiles(FileChanges& changes, const Project& project, Progress* progress,
                             std::vector<Error>* warnings);

} // namespace waywright
