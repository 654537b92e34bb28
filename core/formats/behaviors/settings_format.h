#pragma once

#include "core/level/project.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// `moreKeys` are allowed beside the settings, for the caller to read.
ProjectSettings readSettings(const Field& root, std::vector<std::string> moreKeys = {});
Data writeSettings(const ProjectSettings& settings, Data into);

} // namespace waywright
