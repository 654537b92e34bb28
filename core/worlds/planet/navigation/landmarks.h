#pragma once

#include "core/worlds/planet/navigation/way_table.h"

#include <algorithm>
#include <array>
#include <functional>

namespace waywright {

/// Each node's distance from a few far-flung ones of its land mass. By the triangle inequality they bound the
/// cost between any two nodes, and unlike a straight line they know of the seas between.
///
/// A bound holds as long as no way is shorter than the difference of the distances at its ends. So when ways
/// are lost the distances can stay, and when ways are added they need only fall.
class Landmarks {
public:
    static constexpr std::size_t count = 16;
    /// One line of the cache.
    struct alignas(64) Distances : std::array<std::int32_t, count> {};

    /// What is known of the distances at a goal, from the nodes that lead straight to it.
    class Goal {
    public:
        Goal();
        void addWay(const Distances& from, double cost);

        /// In radians. No way from a node to the goal costs less.
        [[nodiscard]] double boundFrom(const Distances& node) const
        {
            std::int32_t bound = 0;
            for (std::size_t i = 0; i < count; ++i)
                bound = std::max(bound, std::max(m_beyond[i] - node[i], node[i] - m_before[i]));
            return bound / WayTable::stepsARadian;
        }

    private:
        Distances m_beyond{}; ///< For a goal that lies farther from the landmark than the node does,
        Distances m_before{}; ///< and for one that lies nearer.
    };

    /// `islands` has a number for each node. `lookAllRound` gives the ways from a node to all that it sees.
    static Landmarks choose(const WayTable& ways, std::span<const std::size_t> islands,
                            const std::function<std::vector<CornerWay>(NodeId)>& lookAllRound);

    /// For a later graph. `earlierNodes` has this one's number for each of its nodes, or `noNode`, and every
    /// new way starts at one of `changed`.
    [[nodiscard]] Landmarks repaired(const WayTable& ways, std::span<const NodeId> earlierNodes,
                                     std::span<const NodeId> changed) const;

    [[nodiscard]] const Distances& of(NodeId node) const { return m_distances[node]; }

private:
    std::vector<Distances> m_distances;
};

} // namespace waywright
