#include "app/cli/kind_commands.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/exchange/posthoc_trace.h"
#include "core/navigation/alternatives.h"
#include "core/search/explanations.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct PathOptions {
    LevelOptions level;
    SearchOptions search;
    std::string from;
    std::string to;
    std::string trace;
};

Result<Report> findOnePath(const PathOptions& options)
{
    const auto settings = options.search.settings();
    if (!settings)
        return failure(settings.error());
    const auto opened = options.level.open();
    if (!opened)
        return failure(opened.error());
    const Level& level = *opened->project.findLevel(opened->level);
    const KindCommands& commands = commandsFor(level);
    const auto from = commands.parsePoint("--from", options.from);
    const auto to = commands.parsePoint("--to", options.to);
    if (!from || !to)
        return failure((from ? to : from).error());
    const auto navigator = options.search.buildNavigator(*opened);
    if (!navigator)
        return failure(navigator.error());

    Trace trace;
    Report report =
        commands.search(**navigator, {*from, *to, *settings, options.trace.empty() ? nullptr : &trace});
    if (options.trace.empty())
        return report;
    return savePosthocTrace(trace, level.traits().placeStyle, pathOf(options.trace)).map([&] {
        return report;
    });
}

} // namespace

Command addPathCommand(CLI::App& app)
{
    auto options = std::make_shared<PathOptions>();
    CLI::App* parser = app.add_subcommand("path", "Find a path between two points");
    options->level.addTo(*parser);
    parser
        ->add_option("--from", options->from,
                     "A place as the level writes it: x,y,z or latitude,longitude or x,y. It is moved down "
                     "onto the surface under it")
        ->required();
    parser->add_option("--to", options->to, "The same")->required();
    options->search.addTo(*parser);
    parser->add_option("--trace", options->trace, "Write every step to this file, for the Posthoc viewer");
    return {parser, [options] { return findOnePath(*options); }};
}

} // namespace waywright
