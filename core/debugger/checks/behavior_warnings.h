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

/// `rival-orders`, `no-event` and a step that never ends, in a behavior that compiled.
void warnOfOrders(const CheckedBehavior& behavior, const ProjectSettings& settings, Problems& problems);

/// What a behavior, or a whole project, raises. In the two maps the empty name stands for events that `raise`
/// takes from a variable.
struct RaisedEvents {
    /// Generous: any text that an action or a variable holds might be raised, by Waywright or by the game.
    std::set<std::string> names;
    std::map<std::string, double> lifetimes; ///< The longest, in seconds.
    std::map<std::string, std::set<std::string>> data;

    void add(const RaisedEvents& more);
    bool operator==(const RaisedEvents&) const = default;
};

RaisedEvents eventsRaisedBy(const CheckedBehavior& behavior);
/// By the game and the levels.
RaisedEvents eventsRaisedOutsideBehaviors(const Project& project);

/// `unraised-event`, `unawaited-event`, `event-too-brief` and `missing-data`, in a behavior that compiled.
void warnOfEvents(const CheckedBehavior& behavior, const RaisedEvents& raised, Problems& problems);
void warnOfDoorEvents(const Level& level, const RaisedEvents& raised, Problems& problems);

/// What behaviors need of their spawns and their level: `no-route`, `no-team`, `team-mismatch`,
/// `unknown-place`, `unknown-team` and `unknown-spawn`.
void warnOfLevelNeeds(const Level& level, const Project& project, const SharedByName<Program>& programs,
                      const Vocabulary& vocabulary, Problems& problems);
/// One that is spawned nowhere may use the names of any level, and so may the game's senses.
void warnOfNamesInNoLevel(const Project& project, const SharedByName<Program>& programs,
                          const Vocabulary& vocabulary, Problems& problems);

} // namespace waywright
