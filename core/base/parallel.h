#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace waywright {

/// Calls `work` once for each index below `count`, in no order. It uses up to `threads`, and only the
/// caller's where starting more would not pay.
template <typename Work>
void forEachIndex(int count, int threads, Work work)
{
    constexpr int batch = 64;
    constexpr int leastForAThread = 400;
    std::atomic<int> next = 0;
    const auto takeBatches = [&] {
        for (int first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
            for (int index = first; index < std::min(first + batch, count); ++index)
                work(index);
        }
    };
    std::vector<std::jthread> others;
    for (int started = 1; started < std::min(threads, count / leastForAThread); ++started)
        others.emplace_back(takeBatches);
    takeBatches();
}

} // namespace waywright
