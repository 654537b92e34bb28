#include "app/cli/playtest_options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/playtest/survey.h"
#include "core/project/scenario_format.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct PlaytestCommandArguments : PlaytestArguments {
    std::string level;
    std::string output;
};

std::string listInputsOf(const Find& find)
{
    std::string text;
    for (const Input& input : find.added)
        text += fmt::format("  tick {}: {} {}\n", input.tick, input.actor, describe(input));
    return text;
}

Json jsonOfFind(const Find& find)
{
    return {{"inputs", find.added.size()}, {"tick", find.tick}, {"npc", find.npc}, {"summary", find.summary}};
}

Result<Report> playtestScenario(const PlaytestCommandArguments& arguments, const Opened& opened,
                                const PlaytestOptions& options)
{
    const auto result = arguments.scenarioIn(opened).and_then([&](const Scenario& scenario) {
        ProgressLine line("Playtesting");
        NavigatorCache navigators;
        return playtest(opened.project, scenario, options, navigators, line.progress());
    });
    if (!result)
        return failure(result.error());
    Report report{describe(*result, options.aim) + "\n",
                  {{"found", result->find.has_value()},
                   {"runs", result->runs},
                   {"ticks", result->ticks},
                   {"inputs", 0}},
                  result->find.has_value()};
    if (!result->find)
        return report;
    report.json.update(jsonOfFind(*result->find));
    report.text += listInputsOf(*result->find);
    if (arguments.output.empty()) {
        report.text += "To keep it as a scenario, add -o FILE.\n";
        return report;
    }
    report.text += "Wrote " + arguments.output + "\n";
    report.json["file"] = arguments.output;
    return saveFoundScenario(result->find->scenario, pathOf(arguments.output)).map([&] { return report; });
}

Result<Report> playtestLevel(const PlaytestCommandArguments& arguments, const Opened& opened,
                             const PlaytestOptions& options)
{
    const std::string level = arguments.level.empty() ? opened.level : arguments.level;
    ProgressLine line("Playtesting");
    NavigatorCache navigators;
    const auto survey = surveyLevel(opened.project, level, options, navigators, line.progress());
    if (!survey)
        return failure(survey.error());
    Report report{.json = {{"runs", survey->runs},
                           {"faults", Json::array()},
                           {"examples", Json::array()},
                           {"untaken", survey->untaken}},
                  .isYes = survey->faultCount() == 0};
    for (const Survey::Finding& finding : survey->findings) {
        Json entry{{"kind", Survey::Finding::kindNames.at(static_cast<std::size_t>(finding.kind))},
                   {"title", finding.title}};
        entry.update(jsonOfFind(finding.find));
        report.text += finding.isFault() ? fmt::format("FAULT    {}: {}\n{}", finding.title,
                                                       finding.find.summary, listInputsOf(finding.find))
                                         : fmt::format("example  {}, with {}\n", finding.title,
                                                       counted(finding.find.added.size(), "input"));
        if (!arguments.output.empty()) {
            const Path file = pathOf(arguments.output) / pathOf(finding.find.scenario.name + ".yaml");
            if (const auto saved = saveFoundScenario(finding.find.scenario, file); !saved)
                return failure(saved.error());
            entry["file"] = textOf(file);
            report.text += "  wrote " + textOf(file) + "\n";
        }
        report.json[finding.isFault() ? "faults" : "examples"].push_back(entry);
    }
    for (const std::string& title : survey->untaken)
        report.text += "untaken  " + title + "\n";
    report.text += describe(*survey) + "\n";
    if (arguments.output.empty() && !survey->findings.empty())
        report.text += "To keep them as scenarios, add -o FOLDER.\n";
    return report;
}

Result<Report> runPlaytest(const PlaytestCommandArguments& arguments)
{
    const auto options = arguments.options();
    const auto opened = options.and_then([&](const auto&) { return arguments.open(); });
    if (!opened)
        return failure(opened.error());
    if (arguments.find.empty() && !opened->scenario.empty())
        return failure({arguments.path}, "say what to look for in this scenario: --find pass or --find fail");
    return (arguments.find.empty() ? playtestLevel : playtestScenario)(arguments, *opened, *options);
}

} // namespace

Command addPlaytestCommand(CLI::App& app)
{
    auto arguments = std::make_shared<PlaytestCommandArguments>();
    CLI::App* parser = app.add_subcommand(
        "playtest", "Search for a way to pass or fail a scenario, or for faults in a level");
    arguments->addTo(*parser, "A scenario's file; or, without --find, a project or a level");
    parser->add_option("--level", arguments->level, "Without --find: which of a project's levels")
        ->excludes("--find");
    parser->add_option("-o,--output", arguments->output,
                       "Write the find as a scenario to this file; without --find, each to this folder");
    return {parser, [arguments, parser] {
                if (arguments->find.empty() && parser->count("--runs") == 0)
                    arguments->runs = Survey::usualRuns;
                return runPlaytest(*arguments);
            }};
}

} // namespace waywright
