#pragma once

#include "core/base/result.h"

#include <algorithm>
#include <vector>

namespace waywright {

/// Names one thing in a project: what a problem is about, or what the editor has selected.
struct Subject {
    enum class Kind {
        None,
        Project,
        Agent,
        Scenario,
        Stamp,
        LibraryState,
        Query,
        Level,
        Material,
        Spawn,
        Zone,
        Place,
        Prop,
        Plan,
        Link,
        Seed,
        Structure,
        Shape,
        Route,
        Behavior,
        State,
        Transition
    };

    /// The `index` of the edge that a state's `criteria` and `next` make.
    static constexpr int nextEdge = -2;

    Kind kind = Kind::None;
    std::string owner; ///< The level or behavior.
    std::string
        name; ///< For states and transitions, a path such as `combat/chase`; empty for the global state.
    int index =
        -1; ///< A transition, a waypoint, or a vertex, or the end of a link: 0 for `from`, 1 for `to`.

    bool operator==(const Subject&) const = default;
};

enum class Severity { Error, Warning };

/// A mistake in a project that does not stop it from opening.
struct Problem {
    Severity severity = Severity::Error;
    std::string code;
    Error error;
    Subject subject;
};

using Problems = std::vector<Problem>;

inline const Problem* firstError(const Problems& problems)
{
    const auto found = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return found == problems.end() ? nullptr : &*found;
}

} // namespace waywright
