#pragma once

#include "core/debugger/difference.h"
#include "core/debugger/replay/recorded_level.h"
#include "core/debugger/run.h"

namespace waywright {

std::vector<Recording::Step> transitionsOf(const Run& run);

/// Up to the run's farthest tick. `project` is what it runs, without which it cannot be saved.
Recording recordingOf(const Run& run, std::shared_ptr<const Project> project = {});

/// Where `replay`, which is at the recording's last tick, first parts from it: in a transition, a place or a
/// hash. Hashes count only if the recording is of today's rules.
std::optional<Difference> differenceFrom(const Recording& recording, const Run& replay);

} // namespace waywright
