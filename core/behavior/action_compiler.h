#pragma once

#include "core/behavior/compilation.h"

namespace waywright {

/// Gives the state that is being compiled its actions, its steps and their memory.
void compileActionLists(const State& source, Compilation& compilation);

} // namespace waywright
