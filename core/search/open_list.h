#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>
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

/// Gives nodes back in the order of their ranks, whatever the ranks are. It is quickest when f rises by
/// steps of about one size, as in A*: a rank then waits unsorted in a ring of narrow buckets of f, and only
/// the first bucket, the front, is kept in order. A binary heap takes what fits neither.
///
/// To move a node forward, push it again. Its old rank is dropped when it comes up.
class OpenList {
public:
    OpenList() { m_heads.fill(noLink); }

    void clear();

    void push(const Rank& rank)
    {
        // Rounding never reverses two ranks here, so it cannot change their order.
        const double place = (rank.f - m_origin) * m_bucketsPerUnit;
        if (place < m_ringStart)
            addToFront(rank);
        else if (place < m_ringStart + ringSize)
            addToRing(rank, static_cast<std::size_t>(static_cast<std::int64_t>(place)) % ringSize);
        else
            addToHeap(rank);
    }

    /// The first node that `isOpen`, or `noNode`. One that it has refused must stay refused.
    template <typename IsOpen>
    NodeId pop(IsOpen isOpen)
    {
        while (true) {
            while (m_front.empty() && m_inRing > 0)
                takeNextBucket(isOpen);
            NodeId node = noNode;
            if (!m_heap.empty()) {
                node = popFrontOrHeap();
            } else if (!m_front.empty()) {
                node = m_front.back().node;
                m_front.pop_back();
            }
            if (node == noNode || isOpen(node))
                return node;
        }
    }

private:
    static constexpr std::size_t ringSize = 2048;
    static constexpr std::size_t longestInsertion = 16;
    static constexpr std::uint32_t noLink = std::numeric_limits<std::uint32_t>::max();

    /// A rank in a bucket's list, flat so that `next` takes the place of its padding.
    struct Link {
        double f = 0;
        double h = 0;
        NodeId node = noNode;
        std::uint32_t next = noLink;
    };

    void addToFront(const Rank& rank)
    {
        if (m_front.empty() || rank < m_front.back())
            m_front.push_back(rank);
        else
            insertInFront(rank);
    }

    void addToRing(const Rank& rank, std::size_t bucket)
    {
        if (m_spare == noLink)
            addSpareLink();
        const std::uint32_t link = m_spare;
        m_spare = m_links[link].next;
        m_links[link] = {rank.f, rank.h, rank.node, m_heads[bucket]};
        m_heads[bucket] = link;
        m_filled[bucket / 64] |= std::uint64_t{1} << bucket % 64;
        ++m_inRing;
    }

    /// Makes it the front.
    template <typename IsOpen>
    void takeNextBucket(IsOpen isOpen)
    {
        for (std::uint32_t link = detachNextBucket(); link != noLink; --m_inRing) {
            Link& taken = m_links[link];
            if (isOpen(taken.node))
                m_front.push_back({taken.f, taken.h, taken.node});
            link = std::exchange(taken.next, std::exchange(m_spare, link));
        }
        if (m_front.size() > 1)
            sortFront();
    }

    /// Turns the ring past the first bucket that holds anything, and gives that bucket's list.
    std::uint32_t detachNextBucket()
    {
        auto place = static_cast<std::size_t>(static_cast<std::int64_t>(m_ringStart));
        std::uint64_t filled = m_filled[place % ringSize / 64] >> place % 64;
        while (filled == 0) {
            place += 64 - place % 64;
            filled = m_filled[place % ringSize / 64];
        }
        place += std::countr_zero(filled);
        m_ringStart = static_cast<double>(static_cast<std::int64_t>(place + 1));
        m_filled[place % ringSize / 64] &= ~(std::uint64_t{1} << place % 64);
        return std::exchange(m_heads[place % ringSize], noLink);
    }

    // Rarer work, kept out of the search's loop.
    void insertInFront(Rank rank);
    void sortFront();
    void addSpareLink();
    void addToHeap(Rank rank);
    void raiseInHeap(std::size_t hole, const Rank& rank);
    NodeId popFrontOrHeap();
    void refit();
    /// Empties the list, and makes `f` the origin.
    void restartAt(double f);

    std::vector<Rank> m_front; ///< Sorted, the first rank last. All come before those in the ring.
    std::vector<Rank> m_heap;
    std::vector<Rank> m_refitted; ///< Scratch space.
    std::size_t m_heapSizeToRefit = 1;

    // A rank's place is its f, counted in buckets from the origin.
    double m_origin = 0;
    double m_bucketsPerUnit = 0;
    double m_ringStart = 1; ///< A whole place. Those below it belong to the front.
    std::size_t m_inRing = 0;
    std::vector<Link> m_links;
    std::uint32_t m_spare = noLink;                      ///< The list of unused links.
    std::array<std::uint64_t, ringSize / 64> m_filled{}; ///< A bit for each bucket.
    std::array<std::uint32_t, ringSize> m_heads{};
};

} // namespace waywright
