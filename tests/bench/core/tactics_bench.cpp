#include "core/exchange/voxel_benchmark.h"
#include "core/navigation/flight/flight_paths.h"
#include "core/simulation/turn.h"
#include "core/worlds/voxel/voxel_navigation.h"
#include "tests/bench/stopwatch.h"
#include "tests/core/game/played_world.h"
#include "tests/core/tactics/tactics.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

/// Each guard weighs about 200 points round each other guard, by sight and path cost. No filter spares it any
/// work. The same agent then searches for each of those points by itself.
void positionQuery(benchmark::State& state, const char* sample, const std::string& spacing)
{
    const World world(loadedLevelOf(sampleProject(sample)), 1);
    const auto query = std::make_shared<Query>(
        queryFrom("generate: {ring: {around: target, from: 1, to: 9, spacing: " + spacing +
                  "}}\n"
                  "score: [\"if(visible_from(item, target), 1, 0)\", {value: path_cost(item), prefer: low}]")
            .value());
    std::vector<EntityId> guards;
    for (EntityId id = 0; id < std::ssize(world.loaded().roles); ++id) {
        if (world.loaded().roles[id].spawn->behavior == "guard")
            guards.push_back(id);
    }
    // The grid is built on first use, and serves both sides.
    benchmark::DoNotOptimize(
        tryQuery(world, query, {.asker = guards[0], .target = Value::ofEntity(guards[1])}));
    double together = 0;
    double apart = 0;
    double candidates = 0;
    double queries = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (std::size_t pair = 0; pair < guards.size() * guards.size(); ++pair) {
            const EntityId asker = guards[pair / guards.size()];
            const EntityId target = guards[pair % guards.size()];
            if (asker == target)
                continue;
            QueryReport report;
            together += millisecondsOf([&] {
                report = tryQuery(world, query, {.asker = asker, .target = Value::ofEntity(target)}).value();
            });
            const SensePreview context(world.loaded(), world.state(), asker);
            apart += millisecondsOf([&] {
                for (const Candidate& candidate : report.candidates)
                    benchmark::DoNotOptimize(
                        context.navigator()->findPath({report.askerAt, candidate.point}));
            });
            candidates += static_cast<double>(report.candidates.size());
            ++queries;
        }
    }
    state.counters["candidates"] = candidates / queries;
    state.counters["query_ms"] = together / queries;
    state.counters["query/searches"] = together / apart;
}

BENCHMARK_CAPTURE(positionQuery, castle, "castle", "0.95")->Iterations(5)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(positionQuery, heist, "heist", "0.9")->Iterations(5)->Unit(benchmark::kSecond);

/// The first `count` queries whose straight line is blocked. The two searches take turns, 100 queries at a
/// time.
void flightSearch(benchmark::State& state, const std::string& name, std::size_t count)
{
    const Path map = referenceData() / "flight" / (name + ".3dmap");
    const auto level = importVoxelMap(map);
    if (!level) {
        state.SkipWithError("no reference data");
        return;
    }
    const auto space = FreeSpace::build(navSourceOf(*level, flyerAgent()));
    std::vector<BenchmarkQuery> queries =
        readVoxelScenario(pathOf(textOf(map) + ".3dscen"), *level->airspace).value();
    std::erase_if(queries, [&](const BenchmarkQuery& query) { return space->canFly(query.from, query.to); });
    queries.resize(std::min(queries.size(), count) / 100 * 100);
    const auto timeOfTurn = [&](std::size_t first, Algorithm algorithm) {
        return millisecondsOf([&] {
            for (const BenchmarkQuery& query : std::span(queries).subspan(first, 100))
                benchmark::DoNotOptimize(findFlightPath(*space, {query.from, query.to, {algorithm}}));
        });
    };
    double cells = 0;
    double octants = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (std::size_t first = 0; first < queries.size(); first += 100) {
            cells += timeOfTurn(first, Algorithm::AStar);
            octants += timeOfTurn(first, Algorithm::Octree);
        }
    }
    state.counters["queries"] = static_cast<double>(queries.size());
    state.counters["octree_us"] = 1000 * octants / static_cast<double>(queries.size());
    state.counters["astar/octree"] = cells / octants;
}

BENCHMARK_CAPTURE(flightSearch, Simple, "Simple", 10000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(flightSearch, Complex, "Complex", 10000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(flightSearch, DA1, "DA1", 1000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(flightSearch, A1, "A1", 200)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace waywright
