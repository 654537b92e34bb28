#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The enter, execute and exit lists of the page's state, each action with a form built from its parameters.
void presentActions(const Page& page, const State& state);

} // namespace waywright
