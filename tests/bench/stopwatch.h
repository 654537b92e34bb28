#pragma once

#include <chrono>
#include <ctime>

namespace waywright {

template <typename Work>
double millisecondsOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Processor time, which other programs disturb less than they do the clock.
template <typename Work>
double processorMsFor(Work work)
{
    const std::clock_t began = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

} // namespace waywright
