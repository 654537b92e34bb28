#include "core/debugger/approaches.h"
#include "core/project/project_checks.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/worlds.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace waywright {
namespace {

/// A ring of states, each with an action, a condition and an event.
Behavior ringOfStates(int count)
{
    Behavior ring{.name = "ring", .variables = {{"x", 0.0}}, .global = {.initial = {"s0"}}};
    for (int i = 0; i < count; ++i) {
        ring.global.states.push_back(
            {.name = fmt::format("s{}", i),
             .execute = {{"wait", {{"seconds", {"1"}}}}},
             .transitions = {{.to = {fmt::format("s{}", (i + 1) % count)},
                              .when = {fmt::format("x > {} and can_see(player)", i), {}},
                              .holdFor = i % 2 * 0.5},
                             {.to = {fmt::format("s{}", i / 2)}, .event = "hit"}}});
    }
    return ring;
}

void checksOfManyStates(benchmark::State& state)
{
    Project small = castleProject();
    Project large = small;
    small.put(ringOfStates(3000));
    large.put(ringOfStates(30000));
    ProjectChecker checker;
    checker.check(large);
    std::array<double, 3> least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for ([[maybe_unused]] auto iteration : state) {
        least[0] = std::min(least[0], processorMsFor([&] { checkProject(small); }));
        least[1] = std::min(least[1], processorMsFor([&] { checkProject(large); }));
        large.put(Behavior(*large.findBehavior("guard")));
        least[2] = std::min(least[2], processorMsFor([&] { checker.check(large); }));
    }
    state.counters["3000_ms"] = least[0];
    state.counters["30000/3000"] = least[1] / least[0];
    state.counters["other_edit/30000"] = least[2] / least[1];
}

BENCHMARK(checksOfManyStates)->Iterations(3)->Unit(benchmark::kMillisecond);

/// What `why --all` does, for the NPC of the castle for which it takes longest.
void whyOverALongRun(benchmark::State& state)
{
    constexpr std::int64_t ticks = 30000;
    const auto loaded = loadedLevelOf(castleProject());
    for ([[maybe_unused]] auto iteration : state) {
        const double run = processorMsFor([&] { World(loaded, 1).runTo(ticks); });
        double longest = 0;
        for (EntityId npc = 0; npc < std::ssize(loaded->roles); ++npc) {
            if (!loaded->roles[npc].program)
                continue;
            World world(loaded, 1);
            Approaches approaches(world, npc);
            longest = std::max(longest, processorMsFor([&] {
                                   while (world.tick() < ticks)
                                       approaches.follow(world);
                               }));
        }
        state.counters["run_ms"] = run;
        state.counters["why/run"] = longest / run;
    }
}

BENCHMARK(whyOverALongRun)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace waywright
