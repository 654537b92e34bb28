#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace waywright {

using NodeId = std::uint32_t;
constexpr NodeId noNode = std::numeric_limits<NodeId>::max();

/// A node's place in the queue. The order is total, so a search is the same on every run.
struct Rank {
    double f = 0;
    double h = 0;
    NodeId node = noNode;

    /// Lowest f first; then the node nearest the goal, which ends a plateau soonest.
    bool operator<(const Rank& other) const
    {
        if (f != other.f)
            return f < other.f;
        return h != other.h ? h < other.h : node < other.node;
    }
};

/// A binary heap that can move a queued node forward.
class OpenList {
public:
    void reset(std::size_t nodeCount)
    {
        m_heap.clear();
        m_places.resize(std::max(m_places.size(), nodeCount));
    }

    [[nodiscard]] bool empty() const { return m_heap.empty(); }
    [[nodiscard]] const Rank& rankOf(NodeId node) const { return m_heap[m_places[node]]; }

    void push(const Rank& rank)
    {
        m_heap.emplace_back();
        siftUp(m_heap.size() - 1, rank);
    }

    /// `rank` must not come after the node's present one.
    void promote(const Rank& rank) { siftUp(m_places[rank.node], rank); }

    Rank pop()
    {
        const Rank first = m_heap.front();
        const Rank last = m_heap.back();
        m_heap.pop_back();
        if (m_heap.empty())
            return first;
        // The last item nearly always belongs near the bottom, so sink the hole all the way first.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < m_heap.size(); child = 2 * hole + 1) {
            if (child + 1 < m_heap.size() && m_heap[child + 1] < m_heap[child])
                ++child;
            put(hole, m_heap[child]);
            hole = child;
        }
        siftUp(hole, last);
        return first;
    }

private:
    void put(std::size_t place, const Rank& rank)
    {
        m_heap[place] = rank;
        m_places[rank.node] = static_cast<std::uint32_t>(place);
    }

    void siftUp(std::size_t place, const Rank& rank)
    {
        for (; place > 0 && rank < m_heap[(place - 1) / 2]; place = (place - 1) / 2)
            put(place, m_heap[(place - 1) / 2]);
        put(place, rank);
    }

    std::vector<Rank> m_heap;
    std::vector<std::uint32_t> m_places;
};

} // namespace waywright
