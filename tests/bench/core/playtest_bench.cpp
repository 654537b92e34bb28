#include "tests/bench/stopwatch.h"
#include "tests/support/puzzles.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace waywright {
namespace {

double medianOfTen(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values[4] + values[5]) / 2;
}

/// Each puzzle on 10 seeds, beside random play with the same moves. Both may simulate as many ticks, and
/// random play that finds nothing counts as having needed only that many.
void playtestBesideRandomPlay(benchmark::State& state)
{
    constexpr std::int64_t mostTicks = 5000000;
    Puzzles puzzles;
    std::vector<std::pair<double, double>> medians;
    double slowest = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (const std::string& name : puzzles.names()) {
            std::array<std::vector<double>, 2> ticks;
            std::array<int, 2> solved{};
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                for (const int side : {0, 1}) {
                    Playtest result;
                    const double time = millisecondsOf([&] {
                        result = puzzles.play(name, {.runs = mostTicks,
                                                     .seed = seed,
                                                     .ticks = mostTicks,
                                                     .playsAtRandom = side == 1});
                    });
                    slowest = side == 0 ? std::max(slowest, time) : slowest;
                    ticks.at(side).push_back(static_cast<double>(std::min(result.ticks, mostTicks)));
                    solved.at(side) += result.find && puzzles.passes(result.find->scenario) ==
                                                          (puzzles.aimOf(name) == Aim::Pass)
                                           ? 1
                                           : 0;
                }
                state.counters["twins_solved"] +=
                    puzzles.play(name + "_twin", {.runs = 10000, .seed = seed}).find ? 1 : 0;
            }
            medians.emplace_back(medianOfTen(ticks[1]), medianOfTen(ticks[0]));
            fmt::print("{:14} search {:2} of 10, median {:7.0f} ticks; random {:2} of 10, median {:7.0f}\n",
                       name, solved[0], medians.back().second, solved[1], medians.back().first);
            state.counters["solved"] += solved[0];
            state.counters["solved_at_random"] += solved[1];
        }
    }
    std::ranges::sort(medians, std::greater());
    double worst = 0;
    for (const auto& [random, search] : std::span(medians).first(medians.size() / 2))
        worst = std::max(worst, search / random);
    state.counters["harder_half_worst/random"] = worst;
    state.counters["slowest_ms"] = slowest;
}

BENCHMARK(playtestBesideRandomPlay)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace waywright
