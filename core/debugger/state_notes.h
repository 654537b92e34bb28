#pragma once

#include "core/debugger/why.h"

namespace waywright {

/// For each active state that has steps, and each that chooses.
std::vector<StateNote> notesOnStates(const Machine& machine);

/// Why a state that has just weighed its options keeps its active substate.
std::string whyChoiceStands(const Machine& machine, int state);

} // namespace waywright
