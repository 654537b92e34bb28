#include "core/search/open_list.h"

namespace waywright {
namespace {

/// `a < b` without a branch: which child comes first is a coin toss that no processor predicts.
std::size_t countIfBefore(const Rank& a, const Rank& b)
{
    const auto count = [](bool holds) -> std::size_t { return holds ? 1 : 0; };
    return count(a.f < b.f) |
           (count(a.f <= b.f) & (count(a.h < b.h) | (count(a.h <= b.h) & count(a.node < b.node))));
}

} // namespace

void OpenList::clear()
{
    restartAt(0);
    // Until the front is too long to insert into, it holds everything.
    m_bucketsPerUnit = 0;
    m_heapSizeToRefit = 1;
}

void OpenList::restartAt(double f)
{
    for (std::size_t word = 0; m_inRing > 0 && word < m_filled.size(); ++word) {
        for (std::uint64_t& filled = m_filled[word]; filled != 0; filled &= filled - 1)
            m_heads[64 * word + std::countr_zero(filled)] = noLink;
    }
    m_front.clear();
    m_heap.clear();
    m_links.clear();
    m_spare = noLink;
    m_inRing = 0;
    m_origin = f;
    m_ringStart = 1;
}

void OpenList::insertInFront(Rank rank)
{
    std::size_t place = m_front.size();
    if (place > longestInsertion && m_front[place - longestInsertion] < rank) {
        addToHeap(rank);
        return;
    }
    m_front.emplace_back();
    for (; place > 0 && m_front[place - 1] < rank; --place)
        m_front[place] = m_front[place - 1];
    m_front[place] = rank;
}

void OpenList::sortFront()
{
    std::sort(m_front.begin(), m_front.end(), [](const Rank& a, const Rank& b) { return b < a; });
}

void OpenList::addSpareLink()
{
    m_spare = static_cast<std::uint32_t>(m_links.size());
    m_links.emplace_back();
}

void OpenList::addToHeap(Rank rank)
{
    m_heap.emplace_back();
    raiseInHeap(m_heap.size() - 1, rank);
}

void OpenList::raiseInHeap(std::size_t hole, const Rank& rank)
{
    for (; hole > 0 && rank < m_heap[(hole - 1) / 2]; hole = (hole - 1) / 2)
        m_heap[hole] = m_heap[(hole - 1) / 2];
    m_heap[hole] = rank;
}

NodeId OpenList::popFrontOrHeap()
{
    if (m_heap.size() >= m_heapSizeToRefit)
        refit();
    if (!m_front.empty() && (m_heap.empty() || m_front.back() < m_heap.front())) {
        const NodeId node = m_front.back().node;
        m_front.pop_back();
        return node;
    }
    const Rank first = m_heap.front();
    const Rank last = m_heap.back();
    m_heap.pop_back();
    if (!m_heap.empty()) {
        // The last item nearly always belongs near the bottom, so sink the hole all the way first.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < m_heap.size(); child = 2 * hole + 1) {
            if (child + 1 < m_heap.size())
                child += countIfBefore(m_heap[child + 1], m_heap[child]);
            m_heap[hole] = m_heap[child];
            hole = child;
        }
        raiseInHeap(hole, last);
    }
    // The search has left the ring behind, so bring it along.
    if (m_front.empty() && m_inRing == 0) {
        m_origin = first.f;
        m_ringStart = 1;
    }
    return first.node;
}

/// A growing heap shows that the buckets do not suit the costs. Takes their width from the ranks at hand.
void OpenList::refit()
{
    // Few values of f then share a bucket, and the ring still reaches eight times as far as the median.
    constexpr double bucketsToMedian = 256;
    // Ever more rarely, because no width suits a search whose f falls.
    m_heapSizeToRefit = 8 * m_heap.size();
    m_refitted.assign(m_front.begin(), m_front.end());
    m_refitted.insert(m_refitted.end(), m_heap.begin(), m_heap.end());
    for (std::size_t word = 0; word < m_filled.size(); ++word) {
        for (std::uint64_t filled = m_filled[word]; filled != 0; filled &= filled - 1) {
            for (std::uint32_t link = m_heads[64 * word + std::countr_zero(filled)]; link != noLink;
                 link = m_links[link].next)
                m_refitted.push_back({m_links[link].f, m_links[link].h, m_links[link].node});
        }
    }
    const auto median = m_refitted.begin() + std::ssize(m_refitted) / 2;
    std::ranges::nth_element(m_refitted, median, {}, &Rank::f);
    restartAt(std::ranges::min_element(m_refitted.begin(), median + 1, {}, &Rank::f)->f);
    if (median->f > m_origin)
        m_bucketsPerUnit = bucketsToMedian / (median->f - m_origin);
    for (const Rank& rank : m_refitted)
        push(rank);
}

} // namespace waywright
