#pragma once

#include "core/search/open_list.h"

#include <span>
#include <vector>

namespace waywright {

struct CornerWay {
    double cost = 0; ///< In radians.
    NodeId to = noNode;
    float bearing = 0; ///< As it leaves a corner; see `CornerGraph::Node::bearingOf`.
};

/// The arcs that leave each node. A path can go on only after a two-way one, which is tangent at both ends.
/// A one-way arc meets its far corner head on, and serves only to measure how far off that is.
class WayTable {
public:
    static constexpr double stepsARadian = 1 << 24;

    /// A way whose cost is rounded down to a whole number, so that sums are exact.
    struct Step {
        std::int32_t length = 0;
        NodeId to = noNode;
    };
    static Step stepOf(const CornerWay& way)
    {
        return {static_cast<std::int32_t>(way.cost * stepsARadian), way.to};
    }

    /// The nodes go in one after another.
    void addTwoWay(const CornerWay& way) { m_twoWay.push_back(way); }
    void addOneWay(const Step& step) { m_oneWay.push_back(step); }
    void endNode() { m_firsts.push_back({m_twoWay.size(), m_oneWay.size()}); }

    [[nodiscard]] std::size_t nodeCount() const { return m_firsts.size() - 1; }
    [[nodiscard]] std::span<const CornerWay> twoWayFrom(NodeId node) const
    {
        return std::span(m_twoWay).first(m_firsts[node + 1].twoWay).subspan(m_firsts[node].twoWay);
    }
    [[nodiscard]] std::span<const Step> oneWayFrom(NodeId node) const
    {
        return std::span(m_oneWay).first(m_firsts[node + 1].oneWay).subspan(m_firsts[node].oneWay);
    }

private:
    struct Firsts {
        std::size_t twoWay = 0;
        std::size_t oneWay = 0;
    };

    std::vector<Firsts> m_firsts{1};
    std::vector<CornerWay> m_twoWay;
    std::vector<Step> m_oneWay;
};

} // namespace waywright
