#include "app/cli/options.h"
#include "app/cli/planet_path.h"
#include "app/cli/side_path.h"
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

Report reportPath(const PathResult& path, const SearchSettings& settings)
{
    std::string text = fmt::format("Cost {}, {}; {} expanded\n", formatRounded(path.cost, 6),
                                   !path.optimal         ? "perhaps not the cheapest path"
                                   : settings.usesMesh() ? "the cheapest path"
                                                         : "the cheapest path on the grid",
                                   counted(path.expanded, settings.usesMesh() ? "node" : "cell"));
    Json points = Json::array();
    Json links = Json::array();
    double length = 0;
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        text += "  " + formatPoint(path.points[i]);
        points.push_back(jsonOf(path.points[i]));
        const auto crossing = std::ranges::find(path.crossings, i, &Crossing::end);
        const NavLink::Kind kind = crossing != path.crossings.end() ? crossing->kind : NavLink::Kind::Ledge;
        length += i > 0 ? lengthAlong(kind, path.points[i - 1], path.points[i]) : 0;
        if (const std::string_view name = NavLink::kindNames[static_cast<std::size_t>(kind)];
            crossing != path.crossings.end()) {
            text += fmt::format(" (by a {})", name);
            links.push_back({{"kind", name}, {"to_point", i}});
        }
        text += "\n";
    }
    return {text,
            {{"found", true},
             {"cost", path.cost},
             {"length", length},
             {"points", points},
             {"links", links},
             {"expanded", path.expanded},
             {"optimal", path.optimal}}};
}

void addDeadEnd(const Trace& trace, Report& report)
{
    const auto end = deadEndOf(trace);
    if (!end)
        return;
    report.text += "  " + describe(*end, trace) + "\n";
    report.json["nearest"] = jsonOf(anchorOf(trace.nodes[end->nearest].shape));
    if (end->obstacle)
        report.json["obstacle"] = {{"at", jsonOf(anchorOf(trace.nodes[end->obstacle->node].shape))},
                                   {"what", explainRejection(trace, *end->obstacle)}};
}

Result<glm::dvec3> parseEnd(std::string_view option, std::string_view text, const Level& level)
{
    if (level.planet)
        return parseDirection(option, text);
    if (level.isSideView)
        return parseSidePoint(option, text);
    if (const auto point = parsePoint(text))
        return *point;
    return failure({}, fmt::format("{} needs a point as x,y,z, not '{}'", option, text));
}

Report searchVoxels(const Navigator& navigator, const PathQuery& query)
{
    const SearchSettings& settings = query.settings;
    const PathResult path = navigator.findPath(query);
    Report report = path.found ? reportPath(path, settings) : reportNoPath(path.reason, path.expanded);
    Trace nearMiss;
    if (constexpr std::size_t mostTraced = 1000000;
        !path.found && query.trace == nullptr && path.expanded <= mostTraced) {
        // A navmesh refuses without a search, so it is the grid that shows how near the agent gets.
        std::ignore = navigator.findPath(
            {query.from, query.to, settings.usesMesh() ? SearchSettings() : settings, &nearMiss});
    }
    if (navigator.hasLinks() && !settings.usesMesh() && !path.optimal)
        report.text += "Note: this search takes no links; funnel and anyangle do\n";
    if (!path.fallback.empty()) {
        report.text += "Note: " + path.fallback + "\n";
        report.json["fallback"] = path.fallback;
    }
    addDeadEnd(query.trace != nullptr ? *query.trace : nearMiss, report);
    if (const auto cheapest = cheaperCostThan(path, navigator, query)) {
        report.text += "Warning: " + describeLoss(settings, path.cost, *cheapest) + "\n";
        report.json["cheapest_cost"] = *cheapest;
    }
    return report;
}

Result<Report> findOnePath(const PathOptions& options)
{
    const auto settings = options.search.settings();
    if (!settings)
        return failure(settings.error());
    const auto opened = options.level.open();
    if (!opened)
        return failure(opened.error());
    const Level& level = *opened->project.findLevel(opened->level);
    const auto from = parseEnd("--from", options.from, level);
    const auto to = parseEnd("--to", options.to, level);
    if (!from || !to)
        return failure((from ? to : from).error());
    const auto navigator = options.search.buildNavigator(*opened);
    if (!navigator)
        return failure(navigator.error());

    const auto trace = std::make_shared<Trace>();
    Report report;
    if (level.planet) {
        const PathResult path = (*navigator)->findPath({*from, *to, *settings, trace.get()});
        report =
            path.found ? reportPathOn(*level.planet, path, trace) : reportNoPath(path.reason, path.expanded);
    } else if (const auto* side = dynamic_cast<const SideNavigator*>(navigator->get())) {
        report =
            searchSideView(*side, {*from, *to, *settings, options.trace.empty() ? nullptr : trace.get()});
    } else {
        report =
            searchVoxels(**navigator, {*from, *to, *settings, options.trace.empty() ? nullptr : trace.get()});
    }
    if (options.trace.empty())
        return report;
    return savePosthocTrace(*trace, placeStyleOf(level), pathOf(options.trace)).map([&] { return report; });
}

} // namespace

Command addPathCommand(CLI::App& app)
{
    auto options = std::make_shared<PathOptions>();
    CLI::App* parser = app.add_subcommand("path", "Find a path between two points");
    options->level.addTo(*parser);
    parser
        ->add_option("--from", options->from,
                     "x,y,z; it is moved down onto the surface under it. On a planet, latitude,longitude; in "
                     "a side view, x,y")
        ->required();
    parser->add_option("--to", options->to, "The same")->required();
    options->search.addTo(*parser);
    parser->add_option("--trace", options->trace, "Write every step to this file, for the Posthoc viewer");
    return {parser, [options] { return findOnePath(*options); }};
}

} // namespace waywright
