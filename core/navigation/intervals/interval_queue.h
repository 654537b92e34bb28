#pragma once

#include "core/search/open_list.h"

#include <utility>

namespace waywright {

/// The lowest f first. The best newcomer waits outside the heap, since it is most often the next to leave.
class IntervalQueue {
public:
    struct Item {
        double f;
        NodeId node;
    };

    void clear()
    {
        m_heap.clear();
        m_front = vacant;
    }
    [[nodiscard]] bool empty() const { return m_front.node == noNode && m_heap.empty(); }

    void push(Item item)
    {
        if (item.f < m_front.f)
            std::swap(item, m_front);
        if (item.node == noNode)
            return;
        m_heap.push_back(item);
        rise(m_heap.size() - 1, item);
    }

    NodeId pop()
    {
        Item item = std::exchange(m_front, vacant);
        if (m_heap.empty() || item.f <= m_heap.front().f)
            return item.node;
        const NodeId first = m_heap.front().node;
        if (item.node == noNode) {
            item = m_heap.back();
            m_heap.pop_back();
            if (m_heap.empty())
                return first;
        }
        std::size_t hole = 0;
        for (std::size_t child = 1; child < m_heap.size(); child = 2 * hole + 1) {
            if (child + 1 < m_heap.size())
                child += m_heap[child + 1].f < m_heap[child].f ? 1 : 0;
            m_heap[hole] = m_heap[child];
            hole = child;
        }
        rise(hole, item);
        return first;
    }

private:
    static constexpr Item vacant{std::numeric_limits<double>::infinity(), noNode};

    void rise(std::size_t place, const Item& item)
    {
        for (; place > 0 && item.f < m_heap[(place - 1) / 2].f; place = (place - 1) / 2)
            m_heap[place] = m_heap[(place - 1) / 2];
        m_heap[place] = item;
    }

    std::vector<Item> m_heap;
    Item m_front = vacant;
};

} // namespace waywright
