#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The action lists of a state, each action with a form built from its parameters.
void presentActions(const Page& page, const State& state, const StateEdit& edit, bool isGlobal = false);

/// An action of the vocabulary, or `set`, with the likeliest arguments.
Action freshAction(const std::string& name, const Document& document);

/// A field for each parameter of an action or a generator.
void presentArguments(const Page& page, const Action& action, const ActionSpec& spec,
                      const std::function<void(const std::function<void(Action&)>&)>& edit);

} // namespace waywright
