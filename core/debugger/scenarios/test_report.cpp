#include "core/debugger/scenarios/test_report.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/base/workers.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

#include <chrono>
#include <mutex>

namespace waywright {
namespace {

struct PendingRun {
    ScenarioResult* result;
    ScenarioRun* run;
    std::shared_ptr<const LoadedLevel> loaded;
};

Coverage runAcrossThreads(const std::vector<PendingRun>& pending, int threads, Progress* progress)
{
    Coverage coverage;
    std::mutex mutex;
    shareOut(pending.size(), threads, [&](std::size_t i) {
        if (!proceed(progress, i, pending.size()))
            return;
        const auto began = std::chrono::steady_clock::now();
        const auto& [result, run, loaded] = pending[i];
        Coverage own;
        *run = runScenario(*result->scenario, loaded, run->seed, own, progress);
        const std::scoped_lock lock(mutex);
        result->seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        for (auto& [behavior, reached] : own) {
            coverage[behavior].states.merge(reached.states);
            coverage[behavior].transitions.merge(reached.transitions);
        }
    });
    return coverage;
}

void listUnreached(const Program& program, const Reached& reached, TestReport& report)
{
    report.stateCount += program.states.size() - 1;
    for (int state = Program::global + 1; state < std::ssize(program.states); ++state) {
        if (!reached.states.contains(state))
            report.unreached.push_back(
                {{Subject::Kind::State, program.name, program.statePaths[state]}, program.statePaths[state]});
    }
    for (int index = 0; index < std::ssize(program.transitions); ++index) {
        if (program.transitions[index].isOption())
            continue;
        ++report.transitionCount;
        if (!reached.transitions.contains(index))
            report.unreached.push_back(
                {program.subjectOf(index), program.titleOf(index) + ": " + program.transitionLabels[index]});
    }
}

bool hasFailures(const ScenarioRun& run)
{
    return !run.failures.empty();
}

} // namespace

std::size_t ScenarioResult::failedRuns() const
{
    return std::ranges::count_if(runs, hasFailures);
}

const ScenarioRun* ScenarioResult::firstFailedRun() const
{
    const auto found = std::ranges::find_if(runs, hasFailures);
    return found == runs.end() ? nullptr : &*found;
}

std::size_t TestReport::passed() const
{
    return std::ranges::count_if(results, &ScenarioResult::passed);
}

std::string TestReport::describeCoverage() const
{
    const auto states = static_cast<std::size_t>(std::ranges::count_if(
        unreached, [](const Unreached& part) { return part.subject.kind == Subject::Kind::State; }));
    return fmt::format("reached {} of {} and {} of {}", stateCount - states, counted(stateCount, "state"),
                       transitionCount - (unreached.size() - states), counted(transitionCount, "transition"));
}

Result<TestReport> runTests(const Project& project, const TestOptions& options, NavigatorCache& navigators,
                            Progress* progress)
{
    const SharedByName<Program> programs = compileAll(project);
    TestReport report;
    for (const std::string& name :
         options.scenarios.empty() ? keysOf(project.scenarios) : options.scenarios) {
        const auto found = project.scenarios.find(name);
        if (found == project.scenarios.end())
            return failure({}, fmt::format("there is no scenario '{}'{}", name,
                                           suggestionFor(name, keysOf(project.scenarios))));
        std::vector<Error> faults = faultsIn(*found->second, project, programs);
        report.results.push_back(
            {found->second,
             faults.empty() ? misspellingsUnderTest(*found->second, project, programs) : std::move(faults)});
    }

    SharedByName<LoadedLevel> worlds;
    std::vector<PendingRun> pending;
    for (ScenarioResult& result : report.results) {
        const Scenario& scenario = *result.scenario;
        if (!result.faults.empty())
            continue;
        if (!worlds.contains(scenario.level.text)) {
            const auto loaded = loadLevel(project, scenario.level.text, navigators, progress);
            if (!loaded)
                return failure(loaded.error());
            worlds[scenario.level.text] = *loaded;
        }
        result.runs.resize(options.seeds.value_or(scenario.seeds));
        std::uint64_t seed = options.seed.value_or(scenario.seed);
        for (ScenarioRun& run : result.runs) {
            run.seed = seed++;
            pending.push_back({&result, &run, worlds[scenario.level.text]});
        }
    }
    Coverage coverage = runAcrossThreads(pending, options.threads, progress);
    if (progress != nullptr && progress->cancelled())
        return failure({}, "cancelled");
    for (const auto& [name, program] : programs)
        listUnreached(*program, coverage[name], report);
    return report;
}

} // namespace waywright
