#pragma once

#include "core/level/scenario.h"
#include "core/simulation/world.h"

#include <set>

namespace waywright {

/// An expectation that did not hold.
struct Failure {
    std::string npc;
    std::int64_t tick = 0; ///< Where it broke, or where its time ran out.
    std::string expected;
    std::string actual;
    SourceLocation where;
};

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
