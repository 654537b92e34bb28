#pragma once

#include "core/simulation/debugging/difference.h"
#include "core/simulation/run.h"

namespace waywright {

/// What it takes to replay a run, and to tell whether the replay is the same.
struct Recording {
    struct Step {
        std::int64_t tick = 0;
        std::string npc;
        std::string from;
        std::string to;

        bool operator==(const Step&) const = default;
    };

    std::string project; ///< Its path from the recording's folder; may be empty.
    Phrase level;
    std::uint64_t seed = 1;
    std::int64_t ticks = 0;
    std::uint64_t hash = 0;     ///< Of the last tick.
    bool areBodiesSolid = true; ///< False in the first recordings, which replay as they were made.
    bool usesNavmesh = true;    ///< Likewise.
    Inputs inputs;
    std::vector<Step> transitions;
    std::int64_t listedFrom = 0; ///< The ticks for which `transitions` is complete.
    std::int64_t listedThrough = lastTick;
    std::shared_ptr<const Tape> tape; ///< If a game made it. It then has no seed, inputs or hash.
};

/// `world` under the rules that a recording was made with.
std::shared_ptr<const World> worldFor(const Recording& recording, const World& world);
/// The same from a project, which a game's recording needs.
Result<std::shared_ptr<const World>> buildWorldFor(const Recording& recording, const Project& project,
                                                   const std::string& level, NavigatorCache& navigators,
                                                   Progress* progress = nullptr);

/// Up to the run's farthest tick.
Recording recordingOf(const Run& run);

/// Nothing if `replay`, which is at the recording's last tick, ended in the same state.
std::optional<Difference> differenceFrom(const Recording& recording, const Run& replay);

} // namespace waywright
