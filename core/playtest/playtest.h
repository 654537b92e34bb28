#pragma once

#include "core/playtest/exploration.h"
#include "core/playtest/find.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

struct PlaytestOptions {
    Aim aim = Aim::Pass;
    MoveSet moves;
    SearchEffort effort;
};

struct Playtest {
    std::optional<Find> find; ///< That there is none proves nothing.
    bool isHinted = false;    ///< One of the hints was the find.
    std::uint64_t runs = 0;
    std::int64_t ticks = 0; ///< Simulated by the search, without the shrinking.
    Tracks tracks;
};

/// Without what its player does, so that a playtest is free to play otherwise.
Scenario withoutPlayersMoves(Scenario scenario);

/// The level of a scenario, ready to run. Fails with the first fault in either.
Result<std::shared_ptr<const LoadedLevel>> loadForScenario(const Project& project, const Scenario& scenario,
                                                           NavigatorCache& navigators, Progress* progress);

/// Looks for inputs of the player under which the scenario's first seed passes, or fails. If it is cancelled,
/// it gives what it has so far.
Result<Playtest> playtest(const Project& project, const Scenario& scenario, const PlaytestOptions& options,
                          NavigatorCache& navigators, Progress* progress = nullptr);

/// Such as "Found a way to pass in 312 runs, with 4 inputs: at 12 s, player reaches vault."
std::string describe(const Playtest& result, Aim aim);

} // namespace waywright
