#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/exchange/junit_report.h"
#include "core/formats/recordings/recording_format.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct TestArguments {
    std::string project;
    std::string junit;
    std::vector<std::string> scenarios;
    std::uint64_t seed = 0;
    std::uint64_t seeds = 0;
    std::uint64_t jobs = 0;
};

std::string describeResult(const ScenarioResult& result)
{
    constexpr std::size_t mostSeedsNamed = 10;
    std::string text = fmt::format("{}  {}", result.passed() ? "pass" : "FAIL", result.scenario->name);
    if (result.runs.size() > 1)
        text += fmt::format(" ({}{})", result.passed() ? "" : fmt::format("on {} of ", result.failedRuns()),
                            counted(result.runs.size(), "seed"));
    text += "\n";
    for (const Error& fault : result.faults)
        text += "      " + fault.toString() + "\n";
    const ScenarioRun* first = result.firstFailedRun();
    if (first == nullptr)
        return text;
    for (const Failure& failure : first->failures)
        text += fmt::format(
            "      {}\n        expected: {}\n        actual:   {}\n",
            Error{failure.where, fmt::format("seed {}, tick {}", first->seed, failure.tick)}.toString(),
            failure.expected, failure.actual);
    std::vector<std::string> others;
    for (const ScenarioRun& run : result.runs) {
        if (&run != first && !run.failures.empty() && others.size() < mostSeedsNamed)
            others.push_back(std::to_string(run.seed));
    }
    if (!others.empty())
        text += fmt::format("      also on seeds {}{}\n", joined(others, ", "),
                            result.failedRuns() > others.size() + 1 ? " and more" : "");
    return text + fmt::format("      to see it: waywright-editor \"{}\" --seed {}\n",
                              result.scenario->origin.file, first->seed);
}

Json jsonOfResult(const ScenarioResult& result)
{
    Json errors = Json::array();
    for (const Error& fault : result.faults)
        errors.push_back(
            {{"file", fault.where.file}, {"line", fault.where.line}, {"message", fault.message}});
    Json runs = Json::array();
    for (const ScenarioRun& run : result.runs) {
        Json failures = Json::array();
        for (const Failure& failure : run.failures)
            failures.push_back({{"npc", failure.npc},
                                {"tick", failure.tick},
                                {"expected", failure.expected},
                                {"actual", failure.actual},
                                {"file", failure.where.file},
                                {"line", failure.where.line}});
        runs.push_back({{"seed", run.seed}, {"hash", formatHash(run.hash)}, {"failures", failures}});
    }
    return {{"name", result.scenario->name}, {"passed", result.passed()}, {"errors", errors}, {"runs", runs}};
}

Report reportTests(const TestReport& tests)
{
    Report report{.json = {{"passed", tests.passed()},
                           {"failed", tests.failed()},
                           {"scenarios", Json::array()},
                           {"unreached", Json::array()}},
                  .isYes = tests.failed() == 0};
    for (const ScenarioResult& result : tests.results) {
        report.text += describeResult(result);
        report.json["scenarios"].push_back(jsonOfResult(result));
    }
    if (tests.results.empty())
        report.text += "There are no scenarios. In the editor, play a run and choose Debug > Keep as Test.\n";
    else if (!tests.unreached.empty())
        report.text += "\nNo scenario reached:\n";
    for (const Unreached& part : tests.unreached) {
        const std::string_view kind = part.subject.kind == Subject::Kind::State ? "state" : "transition";
        if (!tests.results.empty())
            report.text += fmt::format("  {}: {} {}\n", part.subject.owner, kind, part.title);
        report.json["unreached"].push_back(
            {{"behavior", part.subject.owner}, {"kind", kind}, {"name", part.title}});
    }
    report.text +=
        fmt::format("\n{} passed, {} failed; {}\n", tests.passed(), tests.failed(), tests.describeCoverage());
    return report;
}

/// One that is put in a subfolder would otherwise be skipped without a word.
std::optional<Path> findStrayScenario(const Path& folder)
{
    std::error_code unknown;
    for (std::filesystem::recursive_directory_iterator file(folder, unknown), end; file != end;
         file.increment(unknown)) {
        if (file.depth() > 0 && hasYamlExtension(file->path()) && !looksLikeRecording(file->path()))
            return file->path();
    }
    return std::nullopt;
}

Result<TestReport> testProject(const TestArguments& arguments, const CLI::App& parser,
                               std::string& projectName)
{
    const auto opened = openPath(pathOf(arguments.project), OpenScope::WholeProject);
    if (!opened)
        return failure(opened.error());
    if (!opened->store)
        return failure({arguments.project},
                       "this is not in a project; expected a project's folder, or one of its scenarios");
    projectName = opened->project.settings.name;
    if (const auto stray = findStrayScenario(opened->store->folder() / "scenarios"))
        return failureIn(*stray, "a scenario in a subfolder is not run; move it directly into scenarios");
    if (!opened->unreadable.empty())
        return failure(opened->unreadable.front().error);
    printWarnings(opened->blanks);
    TestOptions options{.scenarios = arguments.scenarios, .threads = static_cast<int>(arguments.jobs)};
    if (!opened->scenario.empty())
        options.scenarios.push_back(opened->scenario);
    if (parser.count("--seed") > 0)
        options.seed = arguments.seed;
    if (parser.count("--seeds") > 0)
        options.seeds = static_cast<int>(arguments.seeds);
    if (options.seeds == 0)
        return failure({}, "--seeds needs at least 1");

    ProgressLine line("Testing");
    NavigatorCache navigators;
    return runTests(opened->project, options, navigators, line.progress());
}

Result<Report> testAndWriteJunit(const TestArguments& arguments, const CLI::App& parser)
{
    std::string projectName = arguments.project;
    const auto tests = testProject(arguments, parser, projectName);
    if (arguments.junit.empty())
        return tests.map(reportTests);
    // Even if nothing could run, or the report of an earlier run would be taken for this one's.
    const auto stopped = [&] {
        const auto project =
            std::make_shared<Scenario>(Scenario{.name = "project", .origin = {tests.error().where}});
        return TestReport{{{project, {tests.error()}}}};
    };
    const auto written = saveJunitReport(tests ? *tests : stopped(), projectName, pathOf(arguments.junit));
    return tests && !written ? failure(written.error()) : tests.map(reportTests);
}

} // namespace

Command addTestCommand(CLI::App& app)
{
    constexpr std::uint64_t mostJobs = 1024;
    auto arguments = std::make_shared<TestArguments>();
    CLI::App* parser = app.add_subcommand("test", "Run a project's scenarios");
    parser->add_option("PROJECT", arguments->project, "The project's folder, or one of its scenarios")
        ->required();
    parser->add_option("--junit", arguments->junit, "Write the results to this file, as JUnit XML");
    parser->add_option("--scenario", arguments->scenarios, "Run only this one; may be repeated")
        ->allow_extra_args(false);
    addCountOption(*parser, "--seed", arguments->seed, std::numeric_limits<std::uint64_t>::max(),
                   "The first seed, in place of each scenario's own");
    addCountOption(*parser, "--seeds", arguments->seeds, Scenario::mostSeeds,
                   "How many seeds to run each scenario with");
    addCountOption(*parser, "--jobs", arguments->jobs, mostJobs, "How many threads; one a core by default");
    return {parser, [arguments, parser] { return testAndWriteJunit(*arguments, *parser); }};
}

} // namespace waywright
