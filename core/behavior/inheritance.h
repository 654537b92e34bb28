#pragma once

#include "core/base/problem.h"
#include "core/behavior/behavior.h"

namespace waywright {

/// The behavior with `extends` and every `use` applied, so that it stands alone. What cannot be
/// applied is added to `problems` and skipped.
Behavior resolve(const Behavior& behavior, const BehaviorLibrary& library, Problems& problems);

/// What `extends` alone gives a behavior. Its problems are left for `resolve` to report.
Behavior inheritedBy(const Behavior& behavior, const BehaviorLibrary& library);

/// What a resolved state would be if its own file said nothing of it: what it inherits as `inherited`,
/// overlaid with the library state in the `use` of `own`.
State baselineOf(const State& own, const State& inherited, const BehaviorLibrary& library);

/// A state as it is with its `use`, and any inside it, applied.
State withLibraryStateInlined(const State& user, const BehaviorLibrary& library);

/// Puts each value in the place of its name, in all the expressions of a state and of those inside it.
void substitute(State& root, const std::vector<Argument>& values);

/// Applies an heir's transitions to those that the state at `source` inherits. Each replaces or removes the
/// first inherited one of the same name, or else target, that no other has; the rest are appended.
std::vector<Transition> overlaidTransitions(std::vector<Transition> inherited,
                                            const std::vector<Transition>& own, std::string_view source);

} // namespace waywright
