#pragma once

#include "core/debugger/run.h"
#include "core/level/scenario.h"

namespace waywright {

/// A run up to its farthest tick as a scenario, with no name and no expectations.
Scenario scenarioOf(const Run& run);

/// What held for `npcs` in that scenario: each state entered and each zone reached, with a little time to
/// spare; each state never entered; and staying alive. It replays `start`, which must be at tick 0.
std::vector<Expectation> suggestExpectations(const Scenario& scenario, World start,
                                             const std::vector<EntityId>& npcs, Progress* progress = nullptr);

} // namespace waywright
