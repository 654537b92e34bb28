#pragma once

#include "core/base/problem.h"
#include "core/behavior/behavior.h"
#include "core/behavior/program.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

/// Checks a resolved behavior and turns it into a program. Every mistake is added to `problems`;
/// if there is one, the result is null.
std::shared_ptr<const Program> compile(const Behavior& behavior, const Vocabulary& vocabulary,
                                       double tickRate, Problems& problems);

/// With only the names that a behavior's expressions can use, to compile one of them in.
Program declarationsOf(const Behavior& behavior);

/// What `action` gives for one of the parameters of its `spec`, in the long or the short form; or null.
const Argument* findArgument(const Action& action, const ActionSpec& spec, const ParameterSpec& parameter);

/// What a transition waits for, such as "on alarm if health > 50 for 2 s".
std::string describeTrigger(const Transition& transition);

/// The edge that a state's `next` makes, with all that finishes the state as its condition.
Transition nextEdgeOf(const State& state);

} // namespace waywright
