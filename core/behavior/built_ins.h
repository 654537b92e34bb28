#pragma once

#include "core/behavior/code.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

/// The values and functions that need no host. A sense of the same name hides one.
const std::vector<SenseSpec>& builtInSenses();

/// For a place in that list. `dt` and `none` are constants, and `clamp` is a `Min` round a `Max`.
Op opOfBuiltIn(int index);

} // namespace waywright
