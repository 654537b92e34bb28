#include "core/search/trace_cursor.h"

namespace waywright {

TraceCursor::TraceCursor(std::shared_ptr<const Trace> trace)
    : m_trace(std::move(trace)), m_latest(m_trace->nodes.size(), noIndex),
      m_statuses(m_trace->nodes.size(), Status::Unseen), m_placesInOpen(m_trace->nodes.size())
{
    seek(0);
}

void TraceCursor::seek(std::size_t step)
{
    m_step = std::min(step, m_trace->stepCount());
    const std::size_t target = m_trace->eventsThrough(m_step);
    for (; m_applied < target; ++m_applied) {
        if (const TraceEvent& event = m_trace->events[m_applied]; event.kind != TraceEvent::Kind::Rejected)
            setLatest(event.node, static_cast<TraceIndex>(m_applied));
    }
    for (; m_applied > target; --m_applied) {
        if (const TraceEvent& event = m_trace->events[m_applied - 1];
            event.kind != TraceEvent::Kind::Rejected)
            setLatest(event.node, event.replaces);
    }
}

void TraceCursor::setLatest(TraceIndex node, TraceIndex event)
{
    Status status = Status::Unseen;
    if (event != noIndex)
        status = m_trace->events[event].kind == TraceEvent::Kind::Closed ? Status::Closed : Status::Open;
    if (status == Status::Open && m_statuses[node] != Status::Open) {
        m_placesInOpen[node] = static_cast<TraceIndex>(m_open.size());
        m_open.push_back(node);
    } else if (status != Status::Open && m_statuses[node] == Status::Open) {
        m_open[m_placesInOpen[node]] = m_open.back();
        m_placesInOpen[m_open.back()] = m_placesInOpen[node];
        m_open.pop_back();
    }
    m_latest[node] = event;
    m_statuses[node] = status;
}

TraceIndex TraceCursor::closedAt(std::size_t step) const
{
    return m_trace->events[m_trace->closings[step - 1]].node;
}

std::size_t TraceCursor::stepThatClosed(TraceIndex node) const
{
    return std::ranges::upper_bound(m_trace->closings, m_latest[node]) - m_trace->closings.begin();
}

std::vector<TraceIndex> TraceCursor::openList() const
{
    std::vector<std::pair<Rank, TraceIndex>> ranked;
    ranked.reserve(m_open.size());
    for (const TraceIndex node : m_open)
        ranked.emplace_back(m_trace->rankOf(stateOf(node)), node);
    std::ranges::sort(ranked, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<TraceIndex> nodes(ranked.size());
    std::ranges::transform(ranked, nodes.begin(), [](const auto& entry) { return entry.second; });
    return nodes;
}

std::vector<TraceIndex> TraceCursor::pathTo(TraceIndex node) const
{
    std::vector<TraceIndex> path;
    for (; node != noIndex; node = stateOf(node).parent)
        path.push_back(node);
    std::ranges::reverse(path);
    return path;
}

} // namespace waywright
