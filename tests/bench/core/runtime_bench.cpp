#include "core/exchange/opening.h"
#include "core/project/game_export.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/fixtures.h"
#include "waywright/runtime.h"

#include <benchmark/benchmark.h>
#include <thread>

namespace waywright {

namespace {

/// The sample game's watchmen, with actions that do nothing and senses that only count.
void ticksInAGame(benchmark::State& state)
{
    constexpr int npcCount = 1000;
    constexpr int ticks = 600;
    const Scratch scratch;
    const auto opened = openPath(sourceFolder() / "samples/game/project", OpenScope::WholeProject);
    runtime::Game game;
    thread_local int asked = 0;
    game.onSense("can_see", [](const runtime::Call&) { return ++asked % 97 == 0; });
    game.onSense("distance", [](const runtime::Call&) { return ++asked % 53; });
    for (const char* name : {"follow_route", "move_to", "say"})
        game.onAction(name, [](const runtime::Call& call) { benchmark::DoNotOptimize(call.memory()); });
    if (!exportGame(opened->project, scratch.path()) || !game.load(scratch.path())) {
        state.SkipWithError("the sample game does not load");
        return;
    }
    std::vector<runtime::Npc> npcs;
    npcs.reserve(npcCount);
    for (int i = 0; i < npcCount; ++i)
        npcs.push_back(*game.spawn(std::to_string(i), "watchman"));
    const auto tickAll = [](std::span<runtime::Npc> some) {
        for (int tick = 0; tick < ticks; ++tick)
            std::ranges::for_each(some, &runtime::Npc::tick);
    };
    for ([[maybe_unused]] auto iteration : state) {
        const double alone = millisecondsOf([&] { tickAll(npcs); });
        const double shared = millisecondsOf([&] {
            const std::jthread other(tickAll, std::span(npcs).first(npcCount / 2));
            tickAll(std::span(npcs).subspan(npcCount / 2));
        });
        runtime::Recorder recorder(*game.openLevel());
        std::ranges::for_each(npcs, [&](runtime::Npc& npc) { recorder.add(npc); });
        const double recorded = millisecondsOf([&] {
            for (int tick = 0; tick < ticks && recorder.nextTick(); ++tick) {
                for (runtime::Npc& npc : npcs) {
                    npc.tick();
                    recorder.place(npc.entity(), {std::sqrt(tick + npc.entity().id), 1, std::sqrt(tick)});
                }
            }
        });
        std::ignore = recorder.save(scratch.path("run.wwrun"));
        state.counters["ns_a_tick"] = alone * 1e6 / npcCount / ticks;
        state.counters["two_threads_speedup"] = alone / shared;
        state.counters["recorded_ns_a_tick"] = recorded * 1e6 / npcCount / ticks;
        state.counters["file_bytes_a_tick"] =
            static_cast<double>(scratch.read("run.wwrun").size()) / npcCount / ticks;
    }
}

BENCHMARK(ticksInAGame)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace waywright
