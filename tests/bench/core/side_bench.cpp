#include "core/worlds/side/navigation/out_of_reach.h"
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

/// Removes shapes one at a time.
void sideUpdate(benchmark::State& state)
{
    constexpr int updates = 20;
    Random random(1);
    SideSource source{randomSideView(random, static_cast<int>(state.range(0))).shapes, {0.8, 1.8, 6}};
    auto navigator = std::make_shared<SideNavigator>(source);
    const double whole = processorMsFor([&] { navigator->prepare({}, nullptr); });
    double mean = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < updates; ++done) {
            source.shapes.pop_back();
            navigator = std::make_shared<SideNavigator>(source, navigator.get());
            mean += processorMsFor([&] { navigator->prepare({}, nullptr); }) / updates;
        }
    }
    state.counters["update_ms"] = mean;
    state.counters["whole/update"] = whole / mean;
}

/// On 1,000 shapes: a first path, which builds the moves, against the reasons for goals that are out of
/// reach.
void sideExplanation(benchmark::State& state)
{
    constexpr int refusals = 6;
    Random random(1);
    std::vector<SideShape> shapes = randomSideView(random, 1000).shapes;
    const glm::dvec2 cell = shapes.back().bounds().to + 2.0;
    shapes.push_back({.rings = {rectangleRing(cell, cell + 6.0), rectangleRing(cell + 1.0, cell + 5.0)}});
    const SideNavigator navigator({shapes, {0.8, 1.8, 6}});
    const double path = processorMsFor([&] { navigator.prepare({}, nullptr); });
    const BodySpace& space = navigator.space();
    double worst = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < refusals;) {
            const glm::dvec2 from = space.pointOf(randomSpanPoint(space, random));
            const glm::dvec2 to =
                done == 0 ? cell + glm::dvec2(3, 1) : space.pointOf(randomSpanPoint(space, random));
            if (navigator.findPath({{from, 0}, {to, 0}}).found)
                continue;
            const double why =
                processorMsFor([&] { benchmark::DoNotOptimize(whyOutOfReach(navigator, from, to)); });
            state.counters["mean/path"] += why / path / refusals;
            worst = std::max(worst, why);
            ++done;
        }
    }
    state.counters["path_ms"] = path;
    state.counters["worst/path"] = worst / path;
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
BENCHMARK(sideUpdate)->Arg(300)->Arg(1000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(sideExplanation)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(sideCompleteness)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
