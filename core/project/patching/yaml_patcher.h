#pragma once

#include "core/base/data.h"

#include <functional>
#include <optional>
#include <span>

namespace waywright {

/// Reads a document into its model and writes that as `Data` again; nothing if it cannot be read.
using Canonicalizer = std::function<std::optional<Data>(const Data& parsed)>;

/// Changes `text` as little as it can so that it means `wanted`. Comments, order and spelling stay
/// wherever the meaning does. Every result is read back and compared before it is returned.
std::string patchYaml(const std::string& text, const Data& wanted, const Canonicalizer& canonical);

struct YamlEdit {
    std::string_view text; ///< Empty for a new file.
    Data wanted;
    Canonicalizer canonical;
};

/// The same for several files at once, so that what moves from one to another takes its comments along.
std::vector<std::string> patchYaml(std::span<const YamlEdit> edits);

} // namespace waywright
