#pragma once

#include <cstdint>

namespace waywright {

/// SplitMix64. The standard distributions differ between libraries, and a run must not.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : m_state(seed) {}

    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15ULL;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
        return bits ^ (bits >> 31);
    }

    /// From 0 up to, but not including, 1.
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// From `low` to `high`, both included.
    int between(int low, int high) { return low + static_cast<int>(unit() * (high - low + 1)); }

    [[nodiscard]] std::uint64_t state() const { return m_state; }

private:
    std::uint64_t m_state;
};

} // namespace waywright
