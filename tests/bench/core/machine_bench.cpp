#include "core/base/random.h"
#include "core/behavior/compiler.h"
#include "core/behavior/machine.h"
#include "core/formats/behaviors/behavior_format.h"
#include "core/storage/yaml/yaml_parser.h"

#include <benchmark/benchmark.h>

#include <chrono>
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

constexpr const char* fighterYaml = R"yaml(
format: 1
variables: {health: 100, range: 0, swings: 0}
initial: patrol
global:
  execute: [set: {health: "min(health + 2 * dt, 100)"}]
  transitions: [{to: flee, when: health < 25}]
states:
  patrol: {transitions: [{to: combat, when: range < 12}]}
  combat:
    criteria: range > 18
    next: patrol
    initial: chase
    states:
      chase: {criteria: range <= 4, next: attack}
      attack: {execute: [set: {swings: swings + 1, health: health - 3}], criteria: range > 6, next: chase}
  flee: {criteria: health > 60, next: patrol}
)yaml";

/// The same logic as a programmer would write it.
struct Fighter {
    enum { Patrol, Chase, Attack, Flee } state = Patrol;
    double health = 100;
    double range = 0;
    double swings = 0;

    void tick()
    {
        health = std::min(health + 2 * (1 / 30.0), 100.0);
        if (health < 25 && state != Flee) {
            state = Flee;
            return;
        }
        switch (state) {
        case Patrol: state = range < 12 ? Chase : Patrol; break;
        case Chase: state = range > 18 ? Patrol : range <= 4 ? Attack : Chase; break;
        case Attack: state = range > 18 ? Patrol : range > 6 ? Chase : Attack; break;
        case Flee: state = health > 60 ? Patrol : Flee; break;
        }
        if (state == Attack) {
            swings += 1;
            health -= 3;
        }
    }
};

struct NoWorld final : Host {
    void act(const ActionRequest& /*request*/) override {}
    Value sense(int /*sense*/, std::span<const Value> /*arguments*/) override { return {}; }
};

/// Each NPC's range drifts at random. Only the ticks are timed, and both sides must end alike.
void tenThousandMachines(benchmark::State& state)
{
    constexpr std::size_t count = 10000;
    constexpr int ticks = 600;
    const std::string name = "fighter";
    Problems problems;
    const Data root = parseYaml(fighterYaml, name).value();
    const auto program = compile(readBehavior(Field(root, name), name), {}, 30, problems);
    NoWorld host;
    std::vector<Machine> machines(count, Machine(program));
    std::vector<Fighter> fighters(count);
    Random random(1);
    for (std::size_t i = 0; i < count; ++i) {
        machines[i].start(host);
        fighters[i].range = random.unit() * 24;
    }
    std::array<double, 2> seconds{};
    const std::size_t allocationsBefore = allocations;
    for ([[maybe_unused]] auto iteration : state) {
        for (int tick = 0; tick < ticks; ++tick) {
            for (std::size_t i = 0; i < count; ++i) {
                fighters[i].range = std::clamp(fighters[i].range + random.unit() - 0.5, 0.0, 24.0);
                machines[i].setVariable(program->variables[1], Value::ofNumber(fighters[i].range));
            }
            const auto start = std::chrono::steady_clock::now();
            for (Machine& machine : machines)
                machine.tick(host);
            const auto middle = std::chrono::steady_clock::now();
            for (Fighter& fighter : fighters)
                fighter.tick();
            seconds[0] += std::chrono::duration<double>(middle - start).count();
            seconds[1] += std::chrono::duration<double>(std::chrono::steady_clock::now() - middle).count();
        }
    }
    const std::size_t allocated = allocations - allocationsBefore;
    for (std::size_t i = 0; i < count; ++i) {
        if (machines[i].variable(program->variables[2]).number() != fighters[i].swings) {
            state.SkipWithError("the machine and the switch disagree");
            return;
        }
    }
    state.counters["allocations"] = static_cast<double>(allocated);
    state.counters["ns_a_tick"] = seconds[0] * 1e9 / count / ticks;
    state.counters["machine/switch"] = seconds[0] / seconds[1];
}

BENCHMARK(tenThousandMachines)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
