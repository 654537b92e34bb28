#include "core/worlds/side/navigation/side_search.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/side_views.h"

#include <benchmark/benchmark.h>

namespace waywright {

namespace {

/// The argument is the number of shapes. Queries join places that a way leads between.
void sideSearch(benchmark::State& state)
{
    constexpr int queries = 500;
    Random random(1);
    const SideNavigator navigator(
        {randomSideView(random, static_cast<int>(state.range(0))).shapes, {0.8, 1.8, 6}});
    state.counters["build_ms"] = millisecondsOf([&] { navigator.prepare({}, nullptr); });
    const MoveGraph& graph = *navigator.graph();
    double mean = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < queries; ++done) {
            const SpanPoint from = randomSpanPoint(graph.space(), random);
            const auto reached = graph.reachFrom(from.span);
            const SpanPoint to = graph.space().nearestOn(
                reached[random.between(0, static_cast<int>(reached.size()) - 1)].span, {0, 0});
            mean += millisecondsOf([&] { benchmark::DoNotOptimize(findQuickestMoves(graph, from, to)); }) /
                    queries;
        }
    }
    state.counters["spans"] = static_cast<double>(graph.space().spans().size());
    state.counters["moves"] = static_cast<double>(graph.moves().size());
    state.counters["mean_ms"] = mean;
}

/// The spans that the moves reach on small random levels, and how many more a search over buttons does.
void sideCompleteness(benchmark::State& state)
{
    constexpr int levels = 100;
    ReachTally tally;
    for ([[maybe_unused]] auto iteration : state) {
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            tally.addLevel(random);
        }
    }
    state.counters["by_moves"] = static_cast<double>(tally.byMoves);
    state.counters["only_by_buttons"] = static_cast<double>(tally.onlyByButtons);
}

BENCHMARK(sideSearch)->Arg(30)->Arg(300)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(sideCompleteness)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
