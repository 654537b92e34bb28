#pragma once

#include <array>
#include <string_view>

namespace waywright {

/// How an agent runs, jumps and climbs under gravity. Lengths are the level's units, and times are seconds.
struct Gait {
    static constexpr double highestJump = 100;
    static constexpr double lowestGravity = 1;
    static constexpr double highestGravity = 200;
    static constexpr double steepestLimit = 85;
    static constexpr double longestFall = 1000;

    double jumpHeight = 3; ///< The highest ledge that it gets onto. With 0 it does not jump.
    double gravity = 30;
    /// From 0 to 1: the share of its speed in the air that steering decides. The rest is from its take-off.
    double airControl = 1;
    double steepestSlope = 50; ///< Degrees. It slides down anything steeper.
    double safeFall = 12;      ///< From the top of the arc.
    double climbSpeed = 3;     ///< With 0 it does not use ladders.
    bool flies = false;        ///< If so, only solids and hazards matter to it. It counts among voxels too.

    bool operator==(const Gait&) const = default;
};

/// How an NPC with a gait chooses its moves.
struct Pursuit {
    enum class Strategy {
        Quickest, ///< A*.
        Closest   ///< The move that gets closest, for enemies that are meant to be dim.
    };
    static constexpr std::array<std::string_view, 2> strategyNames{"quickest", "closest"};
    static constexpr int farthestLookAhead = 16;

    Strategy strategy = Strategy::Quickest;
    int lookAhead = 1;     ///< How many moves ahead `Closest` looks.
    double randomness = 0; ///< The chance, at each choice, that it takes any move at all.

    bool operator==(const Pursuit&) const = default;
};

} // namespace waywright
