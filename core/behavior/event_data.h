#pragma once

#include "core/behavior/behavior.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

/// Adds to `vocabulary.eventData` the type of each value that a behavior gives an event. The first one found
/// of a name decides, and the compiler reports those that differ.
void inferEventData(const BehaviorLibrary& library, Vocabulary& vocabulary);

} // namespace waywright
