#pragma once

#include "core/base/problem.h"
#include "core/behavior/program.h"
#include "core/level/project.h"

namespace waywright {

// The warnings about behaviors that need the standard actions and senses, or the rest of the project.

struct CheckedBehavior {
    Behavior resolved;
    std::shared_ptr<const Program> program; ///< Null if it has an error.
};
using CheckedBehaviors = std::vector<CheckedBehavior>;

/// `rival-orders` and `no-event`, in a behavior that compiled.
void warnOfOrders(const CheckedBehavior& behavior, const ProjectSettings& settings, Problems& problems);

/// `unraised-event`, `unawaited-event` and `event-too-brief`, in behaviors and on doors.
void warnOfEvents(const Project& project, const CheckedBehaviors& behaviors, Problems& problems);

/// What a behavior needs of its spawn and its level: `no-route`, `no-team`, `unknown-place`, `unknown-team`
/// and `unknown-spawn`. One that is spawned nowhere may use the names of any level.
void warnOfLevelNeeds(const Project& project, const CheckedBehaviors& behaviors, const Vocabulary& vocabulary,
                      Problems& problems);

} // namespace waywright
