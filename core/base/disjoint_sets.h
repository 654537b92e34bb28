#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace waywright {

/// Numbers from 0, in sets that can be joined.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_parents(count)
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    std::uint32_t leaderOf(std::uint32_t member)
    {
        while (m_parents[member] != member)
            member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }

    /// The leader of `kept` leads them both.
    void join(std::uint32_t kept, std::uint32_t other) { m_parents[leaderOf(other)] = leaderOf(kept); }

private:
    std::vector<std::uint32_t> m_parents;
};

} // namespace waywright
