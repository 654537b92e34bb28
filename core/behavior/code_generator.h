#pragma once

#include "core/behavior/program.h"

namespace waywright {

/// Gives a program with no errors its `code`, and the slots that this needs.
void generateCode(Program& program);

/// For an expression that has been added since, so that `Machine::evaluate` can take any part of it.
void generateCodeOf(int root, Program& program);

} // namespace waywright
