#pragma once

#include "core/project/patching/yaml_comments.h"
#include "core/project/patching/yaml_matching.h"

#include <optional>

namespace waywright {

struct SpliceStyle {
    /// With it, an edit to an anchored value no longer reaches the places that share it.
    bool spellsOutAliases = false;
    /// Git merges two changes only if a line that neither touches stands between them. So states, places of
    /// nodes and chunks get blank lines round them, except in a list that was written without.
    bool spacesEntries = true;
};

/// Writes the document `wanted`, from the old text of each entry that has any. `texts` are in the order of
/// the documents that were matched. The result is a best try, and has to be read back.
std::optional<std::string> spliceYaml(const Data& wanted, const EntryMatching& matching,
                                      std::span<const CommentedText> texts, const SpliceStyle& style);

} // namespace waywright
