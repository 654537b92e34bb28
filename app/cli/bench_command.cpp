#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/voxel_benchmark.h"
#include "core/navigation/flight/flight_body.h"
#include "core/worlds/voxel/voxel_navigation.h"

#include <fmt/core.h>

#include <chrono>

namespace waywright {
namespace {

struct BenchOptions {
    LevelOptions map;
    SearchOptions search;
    std::string scenario;
};

template <typename Work>
double secondsTakenBy(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Result<std::vector<BenchmarkQuery>> readQueries(const BenchOptions& options, const Opened& opened)
{
    const Level& level = *opened.project.findLevel(opened.level);
    const Path file = pathOf(options.scenario);
    if (lowerCased(textOf(file.extension())) != ".3dscen")
        return readMovingAiScenario(file, level.voxels.bounds());
    return options.search.agentIn(opened).and_then(
        [&](const Agent& agent) -> Result<std::vector<BenchmarkQuery>> {
            if (!agent.gait.flies)
                return failure(
                    {options.scenario},
                    fmt::format("these queries are for an agent that flies, and '{}' walks", agent.name));
            return readVoxelScenario(file, airspaceOf(navSourceOf(level, agent)));
        });
}

Result<Report> runScenario(const BenchOptions& options)
{
    // Scenario files give their lengths rounded.
    constexpr double publishedPrecision = 0.0051;
    const auto settings = options.search.settings();
    if (!settings)
        return failure(settings.error());
    const auto opened = options.map.open();
    if (!opened)
        return failure(opened.error());
    if (!opened->project.findLevel(opened->level)->hasVoxels())
        return failure({options.map.path}, "a Moving AI scenario names cells, which only a voxel level has; "
                                           "'waywright audit' times random queries on one");
    const auto queries = readQueries(options, *opened);
    if (!queries)
        return failure(queries.error());
    Result<std::shared_ptr<const Navigator>> navigator;
    const double prepareSeconds = secondsTakenBy([&] {
        navigator = options.search.buildNavigator(*opened);
        // A search prepares some things only when it is first asked.
        if (navigator && !queries->empty())
            std::ignore = (*navigator)->findPath({queries->front().from, queries->front().from, *settings});
    });
    if (!navigator)
        return failure(navigator.error());

    Json costs = Json::array();
    std::size_t found = 0;
    std::size_t matching = 0;
    std::size_t expanded = 0;
    double shares = 0; // Of the published lengths.
    double worstShare = 0;
    ProgressLine line("Searching");
    const double querySeconds = secondsTakenBy([&] {
        for (const BenchmarkQuery& query : *queries) {
            proceed(line.progress(), costs.size(), queries->size());
            const PathResult path = (*navigator)->findPath({query.from, query.to, *settings});
            costs.push_back(path.found ? Json(path.cost) : Json());
            found += path.found ? 1 : 0;
            matching +=
                path.found && std::abs(path.cost - query.publishedLength) <= publishedPrecision ? 1 : 0;
            expanded += path.expanded;
            const double share = !path.found                 ? 0
                                 : query.publishedLength > 0 ? path.cost / query.publishedLength
                                                             : 1;
            shares += share;
            worstShare = std::max(worstShare, share);
        }
    });
    const double meanShare = shares / std::max(1.0, static_cast<double>(found));
    return Report{fmt::format("{} of {} queries have a path, and {} have the published length\n"
                              "A path is {:.3f} times the published length on average, and {:.3f} at most\n"
                              "Prepared in {:.3f} s; searched in {:.3f} s, {:.0f} microseconds a query\n",
                              found, queries->size(), matching, meanShare, worstShare, prepareSeconds,
                              querySeconds,
                              querySeconds * 1e6 / std::max(1.0, static_cast<double>(queries->size()))),
                  {{"costs", costs},
                   {"prepare_seconds", prepareSeconds},
                   {"query_seconds", querySeconds},
                   {"matching", matching},
                   {"mean_ratio", meanShare},
                   {"worst_ratio", worstShare},
                   {"expanded", expanded}}};
}

} // namespace

Command addBenchCommand(CLI::App& app)
{
    auto options = std::make_shared<BenchOptions>();
    CLI::App* parser = app.add_subcommand("bench", "Run and time the queries of a Moving AI scenario");
    options->map.addTo(*parser, "MAP");
    parser->add_option("SCEN", options->scenario, "A .scen or .3dscen file")->required();
    options->search.addTo(*parser);
    return {parser, [options] { return runScenario(*options); }};
}

} // namespace waywright
