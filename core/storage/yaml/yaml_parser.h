#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/storage/yaml/yaml_limits.h"

namespace waywright {

/// Parses one document, with aliases expanded and merge keys applied. `file` is for errors.
Result<Data> parseYaml(const std::string& text, const std::string& file, const YamlLimits& limits = {});

/// The tree as it is written, for patching: merge keys stay, and every node knows its bytes.
Result<Data> parseYamlLayout(const std::string& text);

} // namespace waywright
