#pragma once

#include "core/base/problem.h"
#include "core/behavior/behavior.h"
#include "core/behavior/program.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

// Each takes a resolved behavior and the program that it compiled to.

/// `unreachable-state`, `no-exit`, `unused-score` and `no-steps`.
void warnOfStructure(const Behavior& behavior, const Program& program, Problems& problems);

/// `never-true`, `shadowed-transition` and `ping-pong`. Where it cannot decide, it says nothing.
void warnOfConditions(const Behavior& behavior, const Program& program, const Vocabulary& vocabulary,
                      Problems& problems);

/// For each state, whether an NPC can be in it before it has taken any event.
std::vector<bool> statesReachedWithoutEvents(const Program& program);

/// The variables that the program reads or sets.
std::set<std::string> variablesUsedBy(const Program& program);

/// The variables that the actions of one state set.
std::set<std::string> variablesSetBy(const CompiledState& state, const Program& program);

} // namespace waywright
