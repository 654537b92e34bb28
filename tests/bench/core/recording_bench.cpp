#include "core/debugger/replay/attached_game.h"
#include "core/debugger/run.h"
#include "core/exchange/opening.h"
#include "core/project/game_export.h"
#include "core/worlds/worlds.h"
#include "tests/support/fixtures.h"
#include "tests/support/private_home.h"
#include "waywright/runtime.h"

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <chrono>
#include <thread>

namespace waywright {
namespace {

/// The castle, with its guards, thief and villager repeated on random places that they can walk from.
Project crowdedCastle(int npcs)
{
    Project project = openPath("samples/castle", OpenScope::WholeProject).value().project;
    Level level = *project.findLevel("castle");
    NavigatorCache navigators;
    const auto navigator = navigators.navigatorFor(level, {});
    const std::vector<glm::dvec3> places = navigator->standingPointsIn(VoxelMap::limits);
    const std::vector<Spawn> originals(level.spawns.begin() + 1, level.spawns.end());
    level.spawns.resize(1);
    level.spawns.front().variables = {{"health", 1e9}}; // So that it is chased to the end.
    for (Random random(1); std::ssize(level.spawns) <= npcs;) {
        Spawn spawn = originals[level.spawns.size() % originals.size()];
        spawn.name += std::to_string(level.spawns.size());
        spawn.at = places[random.next() % places.size()];
        if (navigator->findPath({spawn.at, level.spawns.front().at}).found)
            level.spawns.push_back(spawn);
    }
    project.put(std::move(level));
    return project;
}

template <typename Work>
double secondsFor(Work work)
{
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// The two runs take turns, ten simulated seconds at a time, so that a busy machine slows both alike.
void recordingAgainstUnrecorded(benchmark::State& state)
{
    constexpr std::int64_t ticks = std::int64_t{10} * 60 * 30;
    NavigatorCache navigators;
    const auto loaded =
        loadLevel(crowdedCastle(static_cast<int>(state.range(0))), "castle", navigators).value();
    for ([[maybe_unused]] const auto iteration : state) {
        World unrecorded(loaded, 1);
        Run recorded(loaded, 1);
        double plain = 0;
        double recording = 0;
        for (std::int64_t tick = 300; tick <= ticks; tick += 300) {
            plain += secondsFor([&] { unrecorded.runTo(tick); });
            recording += secondsFor([&] { recorded.seek(tick); });
        }
        if (recorded.state().hash() != unrecorded.state().hash())
            state.SkipWithError("recording changed the run");
        constexpr int seeks = 20;
        const double seeking = secondsFor([&] {
            for (int seek = 0; seek < seeks; ++seek)
                recorded.seek(static_cast<std::int64_t>(Random(seek).next() % ticks));
        });
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        state.counters["unrecorded_s"] = plain;
        state.counters["ratio"] = recording / plain;
        state.counters["seek_ms"] = 1000 * seeking / seeks;
        state.counters["marks_kept"] = static_cast<double>(recorded.history().all().size());
        state.counters["states_from_tick"] = static_cast<double>(recorded.history().firstTick());
        state.counters["marks_from_tick"] = static_cast<double>(recorded.history().firstMarkTick());
        state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
    }
}

/// Four games take turns, a tick at a time: two that do not listen, one that does, and one with an editor.
void attachedAgainstAlone(benchmark::State& state)
{
    const PrivateHome home;
    const Scratch scratch;
    std::ignore = exportGame(crowdedCastle(static_cast<int>(state.range(0))), scratch.path("export"));
    runtime::Game game;
    std::ignore = game.load(scratch.path("export"));
    std::array worlds{*game.openWorld(), *game.openWorld(), *game.openWorld(), *game.openWorld()};
    std::ignore = worlds[3].listen();
    std::jthread editor([&, running = runningGames().at(0)](const std::stop_token& stop) {
        for (AttachedGame attached(running, scratch.path("run.wwrun"));
             !stop.stop_requested() && !attached.end();)
            attached.poll(std::chrono::milliseconds(10));
    });
    std::ignore = worlds[2].listen();
    std::array<double, 4> seconds{};
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::size_t tick = 0; tick < 1800; ++tick) {
            for (std::size_t turn = tick; turn < tick + worlds.size(); ++turn)
                seconds[turn % 4] += secondsFor([&] { worlds[turn % 4].step(); });
        }
    }
    if (!worlds[3].isAttached() || worlds[3].hash() != worlds[0].hash())
        state.SkipWithError("the editor left, or changed the run");
    state.counters["tick_ms"] = seconds[0] / 1.8;
    state.counters["noise"] = seconds[1] / seconds[0];
    state.counters["listening"] = seconds[2] / seconds[0];
    state.counters["attached"] = seconds[3] / seconds[0];
}

BENCHMARK(attachedAgainstAlone)->Arg(1000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(recordingAgainstUnrecorded)->Arg(1000)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
