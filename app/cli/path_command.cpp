#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/formats/exchange/posthoc_trace.h"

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

Report reportPath(const PathResult& path)
{
    if (!path.found)
        return {fmt::format("No path: {}\n", path.reason),
                {{"found", false}, {"reason", path.reason}, {"expanded", path.expanded}},
                false};
    std::string text = fmt::format("Cost {}, {}; {} expanded\n", formatRounded(path.cost, 6),
                                   path.optimal ? "the cheapest path" : "perhaps not the cheapest path",
                                   counted(path.expanded, "cell"));
    Json points = Json::array();
    for (const glm::dvec3& point : path.points) {
        text += fmt::format("  {}\n", formatPoint(point));
        points.push_back(jsonOf(point));
    }
    return {text,
            {{"found", true},
             {"cost", path.cost},
             {"points", points},
             {"expanded", path.expanded},
             {"optimal", path.optimal}}};
}

Result<Report> findOnePath(const PathOptions& options)
{
    const auto from = parsePoint(options.from);
    const auto to = parsePoint(options.to);
    if (!from || !to)
        return failure({}, fmt::format("{} needs a point as x,y,z, not '{}'", from ? "--to" : "--from",
                                       from ? options.to : options.from));
    const auto settings = options.search.settings();
    if (!settings)
        return failure(settings.error());
    const auto navigator = options.level.open().and_then(
        [&](const Opened& opened) { return options.search.buildNavigator(opened); });
    if (!navigator)
        return failure(navigator.error());

    Trace trace;
    const PathResult path =
        (*navigator)->findPath({*from, *to, *settings, options.trace.empty() ? nullptr : &trace});
    if (options.trace.empty())
        return reportPath(path);
    return replaceFile(pathOf(options.trace), writePosthocTrace(trace)).map([&] { return reportPath(path); });
}

} // namespace

Command addPathCommand(CLI::App& app)
{
    auto options = std::make_shared<PathOptions>();
    CLI::App* parser = app.add_subcommand("path", "Find a path between two points");
    options->level.addTo(*parser);
    parser->add_option("--from", options->from, "x,y,z; it is moved down onto the surface under it")
        ->required();
    parser->add_option("--to", options->to, "x,y,z")->required();
    options->search.addTo(*parser);
    parser->add_option("--trace", options->trace, "Write every step to this file, for the Posthoc viewer");
    return {parser, [options] { return findOnePath(*options); }};
}

} // namespace waywright
