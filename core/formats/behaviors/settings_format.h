#pragma once

#include "core/formats/yaml/field.h"
#include "core/level/project.h"

namespace waywright {

/// `moreKeys` are allowed beside the settings, for the caller to read.
ProjectSettings readSettings(const Field& root, std::vector<std::string> moreKeys = {});
Data writeSettings(const ProjectSettings& settings, Data into);

} // namespace waywright
