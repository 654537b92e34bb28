#pragma once

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace waywright {

/// `wanted`, or one for each core if that is 0.
inline std::size_t workersFor(int wanted)
{
    return wanted > 0 ? static_cast<unsigned>(wanted) : std::max(std::thread::hardware_concurrency(), 1U);
}

/// Calls `work` once for each index below `count`, where each is worth a thread. What one of them throws
/// reaches the caller.
template <typename Work>
void shareOut(std::size_t count, int threads, const Work& work)
{
    std::atomic<std::size_t> taken = 0;
    const auto takeAll = [&] {
        for (std::size_t index = taken++; index < count; index = taken++)
            work(index);
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min(workersFor(threads), count))
        others.push_back(std::async(std::launch::async, takeAll));
    takeAll();
    for (std::future<void>& other : others)
        other.get();
}

} // namespace waywright
