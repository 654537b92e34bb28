#pragma once

#include "core/worlds/side/navigation/cheap_strategy.h"
#include "core/worlds/side/navigation/side_navigator.h"

namespace waywright {

/// How to try the cheap strategy.
struct TrialSettings {
    static constexpr int mostSeeds = 10000;

    Pursuit pursuit;
    int seeds = 100;

    bool operator==(const TrialSettings&) const = default;
};

/// The cheap strategy over many seeds, with what the map shows of it.
struct StrategyTrial {
    /// Where attempts that never arrived have ended.
    struct Trap {
        glm::dvec2 point{0};
        int attempts = 0;
    };

    StrategyComparison comparison;
    std::vector<Trap> traps;                   ///< The fullest first.
    std::vector<std::vector<glm::dvec2>> legs; ///< Of the first few attempts, each only once.
};

/// Nothing if it is cancelled, if an end has no place, or if the agent flies and so has no moves to choose
/// from.
std::optional<StrategyTrial> tryCheapStrategy(const SideNavigator& navigator, const glm::dvec2& from,
                                              const glm::dvec2& to, const TrialSettings& settings,
                                              Progress& progress);

} // namespace waywright
