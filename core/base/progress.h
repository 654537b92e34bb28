#pragma once

#include <atomic>

namespace waywright {

/// Shared between long work and whoever waits for it, on any threads.
class Progress {
public:
    void report(double fraction) { m_fraction.store(fraction, std::memory_order_relaxed); }
    void cancel() { m_cancelled.store(true, std::memory_order_relaxed); }

    /// From 0 to 1, or negative while the work cannot tell.
    [[nodiscard]] double fraction() const { return m_fraction.load(std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

private:
    std::atomic<double> m_fraction = -1;
    std::atomic<bool> m_cancelled = false;
};

/// Reports `done` of `total`, if anyone listens. False means that the work should stop.
template <typename Count>
bool proceed(Progress* progress, Count done, Count total)
{
    if (progress == nullptr)
        return true;
    progress->report(total > 0 ? static_cast<double>(done) / static_cast<double>(total) : -1);
    return !progress->cancelled();
}

} // namespace waywright
