#pragma once

#include "core/debugger/scenarios/referee.h"

#include <set>

namespace waywright {

/// The states and transitions of one behavior that have been reached, by index.
struct Reached {
    std::set<int> states;
    std::set<int> transitions;
};

using Coverage = std::map<std::string, Reached>;

struct ScenarioRun {
    std::uint64_t seed = 0;
    std::uint64_t hash = 0;        ///< Of the last tick.
    std::vector<Failure> failures; ///< The earliest first.
};

/// Runs one seed of a scenario that has no faults, and adds what it reaches to `coverage`.
ScenarioRun runScenario(const Scenario& scenario, const std::shared_ptr<const LoadedLevel>& loaded,
                        std::uint64_t seed, Coverage& coverage, const Progress* progress = nullptr);

} // namespace waywright
