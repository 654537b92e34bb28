#pragma once

#include "core/playtest/quest.h"

namespace waywright {

/// Where the player of a search has been, in points of the world.
struct Tracks {
    struct Spot {
        glm::dvec3 point{0};
        std::size_t count = 0;
    };

    std::map<std::uint64_t, Spot> visited; ///< By a key for points that are near each other.
    std::map<std::uint64_t, Spot> caught;  ///< Where what must never happen did.

    void add(const Tracks& other);
};

struct SearchEffort {
    static constexpr std::uint64_t usualRuns = 50000;

    std::uint64_t runs = usualRuns;
    std::uint64_t seed = 1;
    int threads = 0;           ///< 0 for one a core. The result is the same with any number.
    std::vector<Inputs> hints; ///< Tried first, such as what was found before an edit.
    std::function<void(const Tracks&)> onTracks; ///< Now and then, on the search's thread.

    // To measure the search by.
    std::int64_t ticks = std::numeric_limits<std::int64_t>::max();
    bool playsAtRandom = false; ///< The same moves from tick 0 each time, with nothing remembered.
};

struct Exploration {
    std::map<Clue, Play> finds;
    std::uint64_t runs = 0;
    std::int64_t ticks = 0;
    Tracks tracks;
};

/// Plays from snapshots, and goes on from those that reached something new. It ends at the first find, unless
/// the quest is to roam. Its first run is the one in which the player is given nothing.
Exploration explore(const Quest& quest, const SearchEffort& effort, Progress* progress = nullptr);

} // namespace waywright
