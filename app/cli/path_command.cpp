#include "app/cli/kind_commands.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/exchange/posthoc_trace.h"
#include "core/level/places.h"
#include "core/navigation/alternatives.h"
#include "core/search/explanations.h"
#include "core/simulation/wayfinding.h"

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

/// The search that an NPC of this agent would walk by, between the points at which it would stand.
PathQuery queryOfNpc(const Navigator& navigator, const Agent& agent, const glm::dvec3& from,
                     const glm::dvec3& to)
{
    PathQuery query{navigator.standingPoint(from).value_or(from), navigator.standingPoint(to).value_or(to)};
    const AgentPath path = findPathAsAgent(navigator, agent, query.from, query.to);
    // The mesh leaves out ground to which no spawn leads, where an NPC would be a spawn itself.
    const bool startsOffMesh =
        !path.found && !navigator.nearestReachable({query.from, query.from, {path.algorithm}});
    query.settings.algorithm = startsOffMesh ? Algorithm::AStar : path.algorithm;
    return query;
}

void addPartialPath(const Level& level, const Navigator& navigator, const PathQuery& query, Report& report)
{
    const auto nearest = navigator.nearestReachable(query);
    if (!nearest)
        return;
    report.json["partial"] =
        commandsFor(level).search(navigator, {query.from, *nearest, query.settings}).json;
    report.text += fmt::format("The nearest place with a path is {}\n", describePoint(level, *nearest));
}

Result<Report> findOnePath(const PathOptions& options, bool hasChosenSearch)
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
    PathQuery query = hasChosenSearch || !(*navigator)->hasChoiceOfSearch()
                          ? PathQuery{*from, *to, *settings}
                          : queryOfNpc(**navigator, *options.search.agentIn(*opened), *from, *to);
    query.trace = options.trace.empty() ? nullptr : &trace;
    Report report = commands.search(**navigator, query);
    if ((*navigator)->hasChoiceOfSearch())
        report.json["algorithm"] = algorithmNames[static_cast<std::size_t>(query.settings.algorithm)];
    if (!report.json.value("found", false))
        addPartialPath(level, **navigator, query, report);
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
    parser->get_option("--algorithm")
        ->description("astar, dijkstra, greedy or jps on the grid; funnel or anyangle on the navmesh; octree "
                      "in flight. By "
                      "default, what the agent's NPCs use");
    return {parser, [options, parser] {
                return findOnePath(*options, parser->count("--algorithm") + parser->count("--heuristic") +
                                                     parser->count("--weight") >
                                                 0);
            }};
}

} // namespace waywright
