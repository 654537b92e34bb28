#include "tests/bench/stopwatch.h"
#include "tests/support/worlds.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

/// 100 wanderers, with and without 5,000 zones that they never come near. The two worlds take turns.
void distantZones(benchmark::State& state)
{
    const auto worldWith = [](int zones) {
        return World(loadedLevelOf(lawnWith(
                         "initial: a\nstates: {a: {execute: [wander: {radius: 4, pause: 0.5}]}}",
                         [&](Level& level) {
                             level.spawns.clear();
                             for (int i = 0; i < 100; ++i)
                                 level.spawns.push_back({.name = "n" + std::to_string(i),
                                                         .behavior = "test",
                                                         .at = footOf({4 + i % 10 * 4, 1, 4 + i / 10 * 4})});
                             for (int i = 0; i < zones; ++i)
                                 level.zones.push_back(
                                     {.name = "z" + std::to_string(i),
                                      .box = CellBox::ofCell({60 + i % 100 * 2, 1, i / 100 * 2}),
                                      .event = "entered"});
                         })),
                     1);
    };
    World bare = worldWith(0);
    World zoned = worldWith(5000);
    double without = 0;
    double with = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int tick = 100; tick <= 3000; tick += 100) {
            without += millisecondsOf([&] { bare.runTo(tick); });
            with += millisecondsOf([&] { zoned.runTo(tick); });
        }
    }
    state.counters["with/without"] = with / without;
}

BENCHMARK(distantZones)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace waywright
