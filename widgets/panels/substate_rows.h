#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// How a state treats its substates: one at a time, all at once, or by their scores.
void presentSubstateRule(const Page& page, const State& state, const StateEdit& edit, const QString& label);

/// For a state whose parent selects.
void presentScore(const Page& page, const State& state, const StateEdit& edit);

} // namespace waywright
