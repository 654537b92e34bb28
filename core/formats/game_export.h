#pragma once

#include "core/base/progress.h"
#include "core/formats/yaml_file.h"
#include "core/level/project.h"

namespace waywright {

constexpr std::string_view gameFileName = "game.yaml";

/// Writes `game.yaml` and the chunks that it lists, all or nothing, and returns their paths relative
/// to `folder`. A project with an error is refused.
Result<std::vector<std::string>> exportGame(const Project& project, const Path& folder);

/// Whether a parsed file is an export, whatever its name.
bool isGameExport(const YamlFile& file);

Result<Project> loadGame(const YamlFile& file, Progress* progress = nullptr);

} // namespace waywright
