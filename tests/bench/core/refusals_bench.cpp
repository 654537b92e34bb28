#include "tests/bench/stopwatch.h"
#include "tests/support/limit_cases.h"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <fstream>
#include <limits>

#ifdef __GLIBC__
#include <malloc.h>

namespace waywright {

namespace {

double peakMegabytes()
{
    std::ifstream status("/proc/self/status");
    for (std::string key; status >> key && key != "VmHWM:";)
        status.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

void resetPeakMemory()
{
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

/// Prints what each refusal takes, with the memory that it adds to the process.
void refusingPastEachLimit(benchmark::State& state)
{
    Scratch scratch;
    const std::vector<LimitCase> cases = writeLimitCases(scratch);
    for ([[maybe_unused]] const auto iteration : state) {
        for (const LimitCase& each : cases) {
            if (each.cause.empty())
                continue;
            resetPeakMemory();
            const double before = peakMegabytes();
            const double milliseconds = millisecondsOf([&] { benchmark::DoNotOptimize(each.verdict()); });
            const double megabytes = peakMegabytes() - before;
            fmt::print("{:7.1f} ms {:6.1f} MiB  {}: {}\n", milliseconds, megabytes,
                       textOf(each.path.filename()), each.cause);
            state.counters["files"] += 1;
            state.counters["longest_ms"] = std::max<double>(state.counters["longest_ms"], milliseconds);
            state.counters["most_MiB"] = std::max<double>(state.counters["most_MiB"], megabytes);
        }
    }
}

BENCHMARK(refusingPastEachLimit)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
#endif
