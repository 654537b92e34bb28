#pragma once

#include "core/behavior/program.h"

namespace waywright {

/// Finds the assignments and conditions that are simple enough to run without walking their trees.
/// Each shortcut gives the same bits as the tree, which the debugger goes on reading.
void addShortcuts(Program& program);

} // namespace waywright
