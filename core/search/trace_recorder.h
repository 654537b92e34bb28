#pragma once

#include "core/search/trace.h"

namespace waywright {

/// The observer that writes a trace. The space must offer `shapeOf`, and may offer `blockedMoves`.
template <typename Space>
class TraceRecorder {
public:
    TraceRecorder(const Space& space, Trace& trace) : m_space(space), m_trace(trace) {}

    void opened(NodeId node, NodeId parent, double g, double h)
    {
        if (node >= m_latest.size())
            m_latest.resize(2 * std::size_t{node} + 1, noIndex);
        const TraceIndex index = addNode({m_space.shapeOf(node), h, node});
        change(node, {.g = g, .node = index, .parent = indexOf(parent), .kind = TraceEvent::Kind::Opened});
    }

    void improved(NodeId node, NodeId parent, double g)
    {
        change(
            node,
            {.g = g, .node = indexOf(node), .parent = indexOf(parent), .kind = TraceEvent::Kind::Improved});
    }

    void notImproved(NodeId node, NodeId parent, double g)
    {
        reject(indexOf(node), parent, g, Rejection::NoBetter);
    }

    void closed(NodeId node)
    {
        TraceEvent event = m_trace.events[m_latest[node]];
        event.kind = TraceEvent::Kind::Closed;
        m_trace.closings.push_back(static_cast<TraceIndex>(m_trace.events.size()));
        change(node, event);
    }

    void expanded(NodeId node)
    {
        if constexpr (requires { m_space.blockedMoves(node); }) {
            for (const BlockedMove& move : m_space.blockedMoves(node)) {
                reject(addNode({.shape = move.shape}), node, 0, move.reason);
                m_trace.events.back().size = static_cast<std::uint16_t>(move.size);
            }
        }
    }

private:
    [[nodiscard]] TraceIndex indexOf(NodeId node) const
    {
        return node == noNode ? noIndex : m_trace.events[m_latest[node]].node;
    }

    TraceIndex addNode(const TraceNode& node)
    {
        m_trace.nodes.push_back(node);
        return static_cast<TraceIndex>(m_trace.nodes.size() - 1);
    }

    void change(NodeId node, TraceEvent event)
    {
        event.replaces = m_latest[node];
        m_latest[node] = static_cast<TraceIndex>(m_trace.events.size());
        m_trace.events.push_back(event);
    }

    void reject(TraceIndex node, NodeId parent, double g, Rejection reason)
    {
        m_trace.events.push_back({.g = g,
                                  .node = node,
                                  .parent = indexOf(parent),
                                  .kind = TraceEvent::Kind::Rejected,
                                  .reason = reason});
    }

    const Space& m_space;
    Trace& m_trace;
    std::vector<TraceIndex> m_latest; ///< For each node of the space, its last event.
};

} // namespace waywright
