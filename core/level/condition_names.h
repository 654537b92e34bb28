#pragma once

#include "core/level/project.h"

namespace waywright {

// The names in a watch, a breakpoint or an expectation, which know the spawns and `state` as a behavior does
// not.

/// The names that mean something else than a spawn in a condition about an NPC with these variables.
std::vector<std::string> namesHidingSpawns(const std::vector<Variable>& variables,
                                           const Vocabulary& vocabulary);

/// The new name goes in backticks if it is hidden or is no plain word.
std::string withSpawnRenamed(std::string_view condition, const std::string& from, const std::string& to,
                             const std::vector<std::string>& hiding);

/// In what `state` is compared with. The two are paths, and substates follow.
std::string withStateRenamed(std::string_view condition, const std::string& from, const std::string& to);

} // namespace waywright
