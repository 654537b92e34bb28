#pragma once

#include "core/debugger/scenarios/scenario_run.h"
#include "core/worlds/navigator_cache.h"

namespace waywright {

struct TestOptions {
    std::vector<std::string> scenarios; ///< Empty for all.
    std::optional<std::uint64_t> seed;  ///< These two replace each scenario's own.
    std::optional<int> seeds;
    int threads = 0; ///< 0 for one a core.
};

struct ScenarioResult {
    std::shared_ptr<const Scenario> scenario;
    std::vector<Error> faults;     ///< Why it could not run.
    std::vector<ScenarioRun> runs; ///< In order of seed.
    double seconds = 0;            ///< Of work, over all its runs.

    [[nodiscard]] std::size_t failedRuns() const;
    [[nodiscard]] const ScenarioRun* firstFailedRun() const;
    [[nodiscard]] bool passed() const { return faults.empty() && failedRuns() == 0; }
};

/// A state or a transition that no scenario reached.
struct Unreached {
    Subject subject;
    std::string title;
};

/// Apart from `seconds`, it is the same however many threads made it.
struct TestReport {
    std::vector<ScenarioResult> results;
    std::vector<Unreached> unreached;
    std::size_t stateCount = 0;
    std::size_t transitionCount = 0;

    [[nodiscard]] std::size_t passed() const;
    [[nodiscard]] std::size_t failed() const { return results.size() - passed(); }

    /// Such as "reached 12 of 15 states and 9 of 20 transitions".
    [[nodiscard]] std::string describeCoverage() const;
};

/// Fails if a level or behavior that a scenario runs has an error.
Result<TestReport> runTests(const Project& project, const TestOptions& options, NavigatorCache& navigators,
                            Progress* progress = nullptr);

} // namespace waywright
