#pragma once

#include "core/playtest/playtest.h"

namespace waywright {

/// A number of the project's, and the range over which to try it.
struct SweptVariable {
    std::string name; ///< `NPC.variable`, `behavior.variable`, or a behavior and a key of its `perception`.
    double low = 0;
    double high = 1;
};

struct SweepOptions {
    static constexpr int mostSteps = 1000;

    std::vector<SweptVariable> variables; ///< One or two.
    int steps = 9;                        ///< For each, with both ends.
    std::optional<int> seeds;             ///< In place of the scenario's own; with a playtest, of 1.
    std::optional<PlaytestOptions>
        playtest; ///< At each point, in place of a replay of the scenario's inputs.
    int threads = 0;
};

struct SweepPoint {
    std::vector<double> values;
    int passed = 0; ///< With a playtest: on how many seeds a way to pass was found, or none to fail.
    int runs = 0;
    bool holds = false;       ///< On every seed; or, where a way to pass is sought, on any.
    std::optional<Find> find; ///< The run that best shows how it came out.
};

/// Two points that differ in one value and in their outcome, and are as near as bisection brought them.
struct SweepFlip {
    std::size_t variable = 0;
    SweepPoint below;
    SweepPoint above;

    [[nodiscard]] std::vector<double> values() const;
};

struct SweepResult {
    std::vector<SweepPoint> points; ///< The first variable changes fastest.
    std::vector<SweepFlip> flips;
};

/// The names that a sweep of a level can take, with their present values.
std::vector<std::pair<std::string, double>> sweepableIn(const Project& project, const Level& level);

Result<Project> withValues(Project project, const std::string& level,
                           std::span<const SweptVariable> variables, std::span<const double> values);

/// If it is cancelled, it gives the points that it has finished.
Result<SweepResult> sweepScenario(const Project& project, const Scenario& scenario,
                                  const SweepOptions& options, NavigatorCache& navigators,
                                  Progress* progress = nullptr);

/// Such as "A way to pass was found for guard.sight up to 13.5, and none from 13.6."; a line for each value
/// of a second variable.
std::string describe(const SweepResult& result, const SweepOptions& options);

} // namespace waywright
