#pragma once

#include "core/base/progress.h"
#include "core/search/open_list.h"

#include <concepts>

namespace waywright {

/// f = gWeight * g + hWeight * h. Dijkstra ignores h, greedy search ignores g, and A* uses both.
struct Priority {
    double gWeight = 1;
    double hWeight = 1;

    [[nodiscard]] Rank rank(NodeId node, double g, double h) const
    {
        return {gWeight * g + hWeight * h, h, node};
    }
};

/// A search asks for a node's heuristic whenever it finds a better way there, and expects the same answer.
/// A space too large for the cache can also offer `soonReachedFrom(node)`, a guess at some nodes. The search
/// then loads what it knows of them ahead of time. One too large to number in advance can offer
/// `numberAround(node)`, which gives the new count of its nodes.
template <typename Space>
concept SearchSpace = requires(const Space& space, NodeId node, void (*visit)(NodeId successor, double cost))
{
    {
        space.nodeCount()
        } -> std::convertible_to<std::size_t>;
    {
        space.isGoal(node)
        } -> std::same_as<bool>;
    {
        space.heuristic(node)
        } -> std::same_as<double>;
    space.forEachSuccessor(node, visit);
};

/// The observer of a search that nobody watches. It compiles away.
struct Unobserved {
    void opened(NodeId /*node*/, NodeId /*parent*/, double /*g*/, double /*h*/) {}
    void improved(NodeId /*node*/, NodeId /*parent*/, double /*g*/) {}
    void notImproved(NodeId /*node*/, NodeId /*parent*/, double /*g*/) {}
    void closed(NodeId /*node*/) {}
    void expanded(NodeId /*node*/) {}
};

struct SearchOutcome {
    std::vector<NodeId> path; ///< From the start to the goal; empty if there is none.
    std::size_t expanded = 0; ///< Nodes closed, the goal included.
    bool cancelled = false;
};

/// The one best-first search. Keep the object between queries: it then neither clears nor allocates.
class BestFirstSearch {
public:
    /// Flattened, because calls to the space and the open list would take a seventh of the time.
    template <SearchSpace Space, typename Observer>
    [[gnu::flatten]] SearchOutcome run(const Space& space, NodeId start, const Priority& priority,
                                       Observer& observer, const Progress* progress = nullptr)
    {
        constexpr std::size_t cancelInterval = 4096;
        begin(space.nodeCount());
        Visit* visits = m_visits.data();
        const std::uint32_t thisRun = m_run;
        const auto isOpen = [&visits](NodeId node) { return visits[node].g != closedG; };

        SearchOutcome outcome;
        const double startH = space.heuristic(start);
        visits[start] = {0, noNode, thisRun};
        m_open.push(priority.rank(start, 0, startH));
        observer.opened(start, noNode, 0, startH);
        while (!outcome.cancelled) {
            const NodeId current = m_open.pop(isOpen);
            if (current == noNode)
                break;
            const double currentG = m_latestG = std::exchange(visits[current].g, closedG);
#if defined(__GNUC__)
            // Not in a function of its own, which GCC would drop for having no effect.
            if constexpr (requires { space.soonReachedFrom(current); }) {
                for (const NodeId node : space.soonReachedFrom(current))
                    __builtin_prefetch(visits + node);
            }
#endif
            observer.closed(current);
            if (++outcome.expanded % cancelInterval == 0 && progress != nullptr)
                outcome.cancelled = progress->cancelled();
            if (space.isGoal(current)) {
                outcome.path = pathTo(current);
                break;
            }
            if constexpr (requires { space.numberAround(current); }) {
                m_visits.resize(std::max(m_visits.size(), space.numberAround(current)));
                visits = m_visits.data();
            }
            space.forEachSuccessor(current, [&](NodeId node, double cost) {
                const double g = currentG + cost;
                const bool isNew = visits[node].run != thisRun;
                if (isNew || g < visits[node].g) {
                    const double h = space.heuristic(node);
                    visits[node] = {g, current, thisRun};
                    if (priority.gWeight != 0 || isNew)
                        m_open.push(priority.rank(node, g, h));
                    if (isNew)
                        observer.opened(node, current, g, h);
                    else
                        observer.improved(node, current, g);
                } else if (isOpen(node)) {
                    observer.notImproved(node, current, g);
                }
            });
            observer.expanded(current);
        }
        return outcome;
    }

    /// During a run, for a space whose successors depend on how a node was reached.
    [[nodiscard]] NodeId parentOf(NodeId node) const
    {
        return m_visits[node].parent;
    }

    /// During a run, for a space whose moves are costly to work out.
    [[nodiscard]] bool isClosed(NodeId node) const
    {
        return m_visits[node].run == m_run && m_visits[node].g == closedG;
    }

    /// During a run: the g of the node that was closed last.
    [[nodiscard]] double latestG() const
    {
        return m_latestG;
    }

private:
    /// The g of a closed node, which nothing improves on.
    static constexpr double closedG = -std::numeric_limits<double>::infinity();

    struct Visit {
        double g = 0;
        NodeId parent = noNode;
        std::uint32_t run = 0; ///< The last that reached the node. The rest means nothing to a later one.
    };

    void begin(std::size_t nodeCount);
    [[nodiscard]] std::vector<NodeId> pathTo(NodeId goal) const;

    std::vector<Visit> m_visits;
    OpenList m_open;
    std::uint32_t m_run = 0;
    double m_latestG = 0;
};

} // namespace waywright
