#include "app/cli/playtest_options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/playtest/variable_sweep.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct SweepArguments : PlaytestArguments {
    std::vector<std::string> ranges;
    std::uint64_t steps = SweepOptions().steps;
    std::uint64_t seeds = 0;
};

Result<SweptVariable> parseSweptRange(std::string_view text)
{
    const std::size_t equals = text.rfind('=');
    const std::size_t dots = text.find("..", equals);
    if (dots != std::string_view::npos) {
        const auto low = parseNumber(trimmed(text.substr(equals + 1, dots - equals - 1)));
        const auto high = parseNumber(trimmed(text.substr(dots + 2)));
        if (low && high)
            return SweptVariable{std::string(trimmed(text.substr(0, equals))), *low, *high};
    }
    return failure({},
                   fmt::format("--set needs a name and a range, such as guard.sight=5..20, not '{}'", text));
}

Report reportSweep(const SweepResult& result, const SweepOptions& options)
{
    const auto named = [&](const std::vector<double>& values) {
        Json map = Json::object();
        for (std::size_t index = 0; index < values.size(); ++index)
            map[options.variables[index].name] = values[index];
        return map;
    };
    Report report{.json = {{"points", Json::array()}, {"flips", Json::array()}}};
    for (const SweepPoint& point : result.points) {
        Json entry{{"values", named(point.values)}, {"passed", point.passed}, {"runs", point.runs}};
        for (std::size_t index = 0; index < point.values.size(); ++index)
            report.text +=
                fmt::format("{} = {:<9} ", options.variables[index].name, formatNumber(point.values[index]));
        if (options.playtest) {
            entry["found"] = point.find.has_value();
            report.text += point.find ? "found\n" : "none found\n";
        } else {
            report.text += fmt::format("passed {} of {}\n", point.passed, point.runs);
        }
        report.json["points"].push_back(entry);
    }
    for (const SweepFlip& flip : result.flips)
        report.json["flips"].push_back(
            {{"values", named(flip.values())},
             {"variable", options.variables[flip.variable].name},
             {"between", {flip.below.values[flip.variable], flip.above.values[flip.variable]}},
             {"passes", flip.below.holds ? "below" : "above"}});
    report.json["summary"] = describe(result, options);
    report.text += "\n" + describe(result, options) + "\n";
    return report;
}

Result<Report> runSweep(const SweepArguments& arguments, const CLI::App& parser)
{
    SweepOptions options{.steps = static_cast<int>(arguments.steps),
                         .threads = static_cast<int>(arguments.jobs)};
    for (const std::string& range : arguments.ranges) {
        const auto variable = parseSweptRange(range);
        if (!variable)
            return failure(variable.error());
        options.variables.push_back(*variable);
    }
    if (parser.count("--seeds") > 0)
        options.seeds = static_cast<int>(arguments.seeds);
    const auto playtesting = arguments.options();
    const auto opened = playtesting.and_then([&](const auto&) { return arguments.open(); });
    if (!opened)
        return failure(opened.error());
    if (!arguments.find.empty())
        options.playtest = *playtesting;
    return arguments.scenarioIn(*opened)
        .and_then([&](const Scenario& scenario) {
            ProgressLine line("Sweeping");
            NavigatorCache navigators;
            return sweepScenario(opened->project, scenario, options, navigators, line.progress());
        })
        .map([&](const SweepResult& result) { return reportSweep(result, options); });
}

} // namespace

Command addSweepCommand(CLI::App& app)
{
    auto arguments = std::make_shared<SweepArguments>();
    CLI::App* parser = app.add_subcommand(
        "sweep", "Try a scenario over a range of values, and find where its outcome flips");
    arguments->addTo(*parser, "A scenario's file");
    parser->add_option("--set", arguments->ranges, "NPC_OR_BEHAVIOR.VARIABLE=LOW..HIGH; once or twice")
        ->required()
        ->allow_extra_args(false);
    addCountOption(*parser, "--steps", arguments->steps, SweepOptions::mostSteps,
                   "How many values of each; 9 by default");
    addCountOption(*parser, "--seeds", arguments->seeds, Scenario::mostSeeds, "How many seeds at each point");
    for (const char* name : {"--moves", "--runs", "--seed"})
        parser->get_option(name)->needs("--find");
    return {parser, [arguments, parser] { return runSweep(*arguments, *parser); }};
}

} // namespace waywright
