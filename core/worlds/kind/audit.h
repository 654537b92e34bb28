#pragma once

#include "core/level/project.h"
#include "core/navigation/navigator.h"

namespace waywright {

struct AuditOptions {
    std::uint64_t queries = 1000;
    std::uint64_t seed = 1;
    SearchSettings settings{Algorithm::AnyAngle};
};

struct AuditReport {
    static constexpr std::size_t mostListed = 100;

    struct Failure {
        glm::dvec3 from{0};
        glm::dvec3 to{0};
        std::string what; ///< Such as "the path leaves the ground at 3, 1, 4".
    };

    /// A spawn, a waypoint, a seed or a link's end that is of no use where it is.
    struct Stranded {
        enum class Kind { Spawn, Waypoint, Seed, Link };

        Kind kind = Kind::Spawn;
        std::string name; ///< Of the spawn, route, seed or link.
        int index = 0;    ///< Of the waypoint, from 0.
        glm::dvec3 at{0}; ///< A point of the world, as in a `Failure`.
        std::string what; ///< A whole sentence, such as "guard cannot reach waypoint 2 of the route wall".
    };

    std::size_t queries = 0;
    std::size_t succeeded = 0;
    std::size_t noPath = 0;
    std::size_t leftSurface = 0;
    std::size_t timedOut = 0;
    double meanMilliseconds = 0;
    double maxMilliseconds = 0;
    std::vector<Failure> failures; ///< The first `mostListed`.
    std::vector<Stranded> stranded;
};

} // namespace waywright
