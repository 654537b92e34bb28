#pragma once

#include "core/base/result.h"
#include "core/formats/yaml/yaml_limits.h"

#include <string_view>

namespace waywright {

/// Looks for a passed limit without building anything, where yaml-cpp would take seconds to get to it.
/// It may miss one, but never refuses what `parseYaml` would otherwise read.
Result<void> skimYaml(std::string_view text, const std::string& file, const YamlLimits& limits);

} // namespace waywright
