#include "core/project/game_export.h"
#include "tests/bench/core/guard_stubs.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/fixtures.h"
#include "tests/support/worlds.h"
#include "waywright/runtime.h"

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace {

std::size_t allocations = 0;

} // namespace

// Out of line, or the compiler pairs this `free` with the standard `new` and warns.
[[gnu::noinline]] void* operator new(std::size_t size)
{
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}

namespace waywright {
namespace {

/// The castle's guard as a programmer would write it.
struct SwitchGuard {
    enum Mode { Patrol, Investigate, Chase, Attack, Flee, Dead };

    GuardStubs stubs;
    int player = 0;
    Mode mode = Patrol;
    Mode before = Patrol;
    double health = 100;
    double sight = 14;
    double view = 150;
    int ticksUnseen = 0;
    bool isAlarmed = false;

    void go(Mode next)
    {
        before = std::exchange(mode, next);
        ticksUnseen = 0;
    }

    void decide()
    {
        if (health <= 1)
            return go(Dead);
        if (health < 25 && mode != Flee)
            return go(Flee);
        switch (mode) {
        case Patrol:
            if (stubs.canSee(player, sight, view) || stubs.canHear(player, 4))
                go(Chase);
            else if (std::exchange(isAlarmed, false))
                go(Investigate);
            break;
        case Investigate: mode = stubs.arrived() || stubs.canSee(player, sight, 360) ? before : mode; break;
        case Chase:
        case Attack:
            ticksUnseen = stubs.canSee(player, sight, 360) ? 0 : ticksUnseen + 1;
            if (ticksUnseen >= 90)
                mode = before;
            else
                mode = stubs.distance(player) <= (mode == Chase ? 1.5 : 2) ? Attack : Chase;
            break;
        case Flee: mode = health > 60 ? before : mode; break;
        case Dead: break;
        }
    }

    [[gnu::noinline]] void tick()
    {
        health = std::min(health + 2 * (1 / 30.0), 100.0);
        decide();
        switch (mode) {
        case Patrol: stubs.followRoute(1); break;
        case Investigate: stubs.investigate(1.3); break;
        case Chase: stubs.moveTo(stubs.lastKnownX(player), 1.3); break;
        case Attack: stubs.attack(player, 5); break;
        case Flee: stubs.fleeFrom(player, 1.4); break;
        case Dead: break;
        }
    }
};

/// Each function finds its NPC's stubs, and reads the arguments that the switch passes.
void registerStubs(runtime::Game& game)
{
    using runtime::Call;
    const auto stubsOf = [](const Call& call) -> GuardStubs& {
        return *static_cast<GuardStubs*>(call.npc().userData());
    };
    game.onSense("can_see", [=](const Call& call) {
        return stubsOf(call).canSee(call[0].entity().id, call[1].number(), call[2].number());
    });
    game.onSense("can_hear", [=](const Call& call) {
        return stubsOf(call).canHear(call[0].entity().id, call[1].number());
    });
    game.onSense("distance", [=](const Call& call) { return stubsOf(call).distance(call[0].entity().id); });
    game.onSense("arrived", [=](const Call& call) { return stubsOf(call).arrived(); });
    game.onSense("last_known_position", [=](const Call& call) {
        return runtime::Vec3{stubsOf(call).lastKnownX(call[0].entity().id), 1, 0};
    });
    game.onAction("follow_route", [=](const Call& call) { stubsOf(call).followRoute(call[1].number()); });
    game.onAction("investigate", [=](const Call& call) { stubsOf(call).investigate(call[1].number()); });
    game.onAction("move_to",
                  [=](const Call& call) { stubsOf(call).moveTo(call[0].position().x, call[1].number()); });
    game.onAction("attack",
                  [=](const Call& call) { stubsOf(call).attack(call[0].entity().id, call[1].number()); });
    game.onAction("flee_from",
                  [=](const Call& call) { stubsOf(call).fleeFrom(call[0].entity().id, call[1].number()); });
}

/// Each guard is at another point of the player's coming and going. Both sides must do the same work.
void castleGuards(benchmark::State& state)
{
    const auto count = static_cast<std::size_t>(state.range(0));
    const std::size_t ticks = 1024000 / count;
    const Scratch scratch;
    runtime::Game game;
    registerStubs(game);
    if (!exportGame(castleProject(), scratch.path()) ||
        !game.load(scratch.path(), runtime::Game::Missing::Allow)) {
        state.SkipWithError("the castle does not load");
        return;
    }
    std::vector<runtime::Npc> npcs;
    std::vector<GuardStubs> stubs(count);
    std::vector<SwitchGuard> guards(count);
    Random random(1);
    npcs.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        stubs[i].clock = guards[i].stubs.clock = random.between(0, 511);
        npcs.push_back(*game.spawn(std::to_string(i), "guard"));
        npcs.back().setUserData(&stubs[i]);
        npcs.back().start();
    }
    const auto tickLibrary = [&] {
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            for (std::size_t i = 0; i < count; ++i) {
                ++stubs[i].clock;
                npcs[i].tick();
            }
        }
    };
    const auto tickSwitch = [&] {
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            for (SwitchGuard& guard : guards) {
                ++guard.stubs.clock;
                guard.tick();
            }
        }
    };
    double library = HUGE_VAL;
    double byHand = HUGE_VAL;
    const std::size_t allocationsBefore = allocations;
    for ([[maybe_unused]] auto iteration : state) {
        library = std::min(library, processorMsFor(tickLibrary));
        byHand = std::min(byHand, processorMsFor(tickSwitch));
    }
    const std::size_t allocated = allocations - allocationsBefore;
    if (!std::ranges::equal(stubs, guards, {}, &GuardStubs::work,
                            [](const SwitchGuard& guard) { return guard.stubs.work; }))
        state.SkipWithError("the library and the switch disagree");
    state.counters["allocations"] = static_cast<double>(allocated);
    state.counters["library_ns"] = library * 1e6 / static_cast<double>(count * ticks);
    state.counters["switch_ns"] = byHand * 1e6 / static_cast<double>(count * ticks);
    state.counters["library/switch"] = library / byHand;
}

BENCHMARK(castleGuards)
    ->Arg(1)
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10000)
    ->Iterations(9)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace waywright
