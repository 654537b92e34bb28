#pragma once

#include "core/behavior/compilation.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

/// Gives the state that is being compiled its actions, its steps and their memory.
void compileActionLists(const State& source, Compilation& compilation);

/// The root of what a call gives for each parameter, or of its default. After a mistake some are missing, or
/// -1.
std::vector<int> compileArguments(const Action& action, const ActionSpec& spec, Compilation& compilation);

} // namespace waywright
