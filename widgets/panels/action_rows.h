#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The action lists of a state, each action with a form built from its parameters.
void presentActions(const Page& page, const State& state, const StateEdit& edit, bool isGlobal = false);

/// An action of the vocabulary, or `set`, with the likeliest arguments.
Action freshAction(const std::string& name, const Document& document);

} // namespace waywright
