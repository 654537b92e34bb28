#pragma once

#include "core/base/progress.h"
#include "core/formats/file_transaction.h"
#include "core/formats/yaml/field.h"
#include "core/level/project.h"

namespace waywright {

constexpr std::string_view navmeshFolder = "navmeshes/";

/// Adds the files for each level and each agent that it uses, and gives a game's `navmeshes`. What Detour
/// cannot hold is told there, and in `warnings` unless that is null.
Result<Data> addNavmeshFiles(FileChanges& changes, const Project& project, Progress* progress,
                             std::vector<Error>* warnings);

/// Those in a game's `navmeshes` that an export could have written. It throws as a `Field` does.
std::vector<std::string> navmeshFilesIn(const Field& navmeshes);

} // namespace waywright
