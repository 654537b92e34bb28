#include "app/cli/planet_options.h"
#include "core/base/text.h"
#include "core/formats/exchange/posthoc_trace.h"
#include "core/navigation/alternatives.h"
#include "core/navigation/planet/planet_navigator.h"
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
    if (!path.found)
        return {fmt::format("No path: {}\n", path.reason),
                {{"found", false}, {"reason", path.reason}, {"expanded", path.expanded}},
                false};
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

Result<Report> findPathOnPlanet(const PathOptions& options)
{
    const auto from = parseDirection("--from", options.from);
    const auto to = parseDirection("--to", options.to);
    if (!from || !to)
        return failure((from ? to : from).error());
    if (!options.trace.empty())
        return failure({}, "--trace draws cells, so it needs a voxel level");
    const auto radius = radiusOnPlanet(options.search);
    return radius.and_then([&](double) { return openPlanet(options.level); })
        .map([&](const std::shared_ptr<const Planet>& planet) {
            const PathResult path =
                PlanetNavigator({SharedPlanet(*planet), {}, *radius}, nullptr).findPath({*from, *to});
            Report report = reportPath(path, {Algorithm::AnyAngle});
            if (!path.found)
                return report;
            double draped = 0;
            for (std::size_t i = 1; i < path.points.size(); ++i)
                draped += glm::distance(path.points[i - 1], path.points[i]);
            report.text += fmt::format("On the ground it is {} long\n", formatRounded(draped, 6));
            report.json["length"] = path.cost;
            report.json["draped_length"] = draped;
            return report;
        });
}

Result<Report> findOnePath(const PathOptions& options)
{
    if (options.level.importing.isPlanet)
        return findPathOnPlanet(options);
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
    PathQuery query{*from, *to, *settings, options.trace.empty() ? nullptr : &trace};
    const PathResult path = (*navigator)->findPath(query);
    Report report = reportPath(path, *settings);
    if (constexpr std::size_t mostTraced = 1000000;
        !path.found && query.trace == nullptr && path.expanded <= mostTraced) {
        // A navmesh refuses without a search, so it is the grid that shows how near the agent gets.
        std::ignore =
            (*navigator)->findPath({*from, *to, settings->usesMesh() ? SearchSettings() : *settings, &trace});
    }
    if ((*navigator)->hasLinks() && !settings->usesMesh() && !path.optimal)
        report.text += "Note: this search takes no links; funnel and anyangle do\n";
    if (!path.fallback.empty()) {
        report.text += "Note: " + path.fallback + "\n";
        report.json["fallback"] = path.fallback;
    }
    addDeadEnd(trace, report);
    if (const auto cheapest = cheaperCostThan(path, **navigator, query)) {
        report.text += "Warning: " + describeLoss(*settings, path.cost, *cheapest) + "\n";
        report.json["cheapest_cost"] = *cheapest;
    }
    if (options.trace.empty())
        return report;
    return replaceFile(pathOf(options.trace), writePosthocTrace(trace)).map([&] { return report; });
}

} // namespace

Command addPathCommand(CLI::App& app)
{
    auto options = std::make_shared<PathOptions>();
    CLI::App* parser = app.add_subcommand("path", "Find a path between two points");
    options->level.addTo(*parser);
    parser
        ->add_option("--from", options->from,
                     "x,y,z; it is moved down onto the surface under it. On a planet, latitude,longitude")
        ->required();
    parser->add_option("--to", options->to, "x,y,z")->required();
    options->search.addTo(*parser);
    parser->add_option("--trace", options->trace, "Write every step to this file, for the Posthoc viewer");
    return {parser, [options] { return findOnePath(*options); }};
}

} // namespace waywright
