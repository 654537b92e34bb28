#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The library state that the page's state uses, with its parameters.
void presentLibraryUse(const Page& page);

/// Each thing that the page's state overrides, with a button that reverts it.
void presentOverriddenParts(const Page& page, const State& state);

} // namespace waywright
