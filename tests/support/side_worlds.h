#pragma once

#include "core/debugger/run.h"

namespace waywright {

/// `starterSideView`, with an NPC (entity 0) at x = 2 and the player (entity 1) at x = 12. `change` may alter
/// the level and the agent of both.
Project sideViewWith(const std::string& yaml, const std::function<void(Level&, Agent&)>& change = {});

/// The behaviors of `randomProject` in a random side view, with keys among the inputs.
std::pair<Project, Inputs> randomSideRun(Random& random, std::int64_t ticks);

/// What is wrong with one tick of the bodies, worked out from the shapes and the agents' own numbers: one is
/// in a solid, stands on nothing, or has moved faster than it can. Empty if all is well.
std::string faultInSideTick(const World& before, const World& after);

} // namespace waywright
