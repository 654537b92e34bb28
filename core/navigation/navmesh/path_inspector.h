#pragma once

#include "core/navigation/nav_source.h"

#include <unordered_map>

namespace waywright {

/// Walks paths over the voxels, props and links themselves. It shares no code with the navmesh, so that it
/// can judge it.
class PathInspector {
public:
    explicit PathInspector(const NavSource& source);

    /// The first thing that is wrong with a path that was found, such as "the path leaves the ground at 3, 1,
    /// 4".
    [[nodiscard]] std::optional<std::string> faultIn(const PathResult& path);

private:
    using Cells = std::vector<glm::ivec3>;

    /// The columns that a disc touches.
    struct Columns {
        glm::dvec2 centre;
        double reach;

        [[nodiscard]] bool hold(const glm::ivec3& cell) const { return holdBetween(cell, cell); }

        /// Whether it touches the side that two columns share.
        [[nodiscard]] bool holdBetween(const glm::ivec3& one, const glm::ivec3& other) const
        {
            const glm::dvec3 low = glm::max(one, other);
            const glm::dvec3 high = glm::min(one, other) + 1;
            return glm::distance(centre, glm::clamp(centre, {low.x, low.z}, {high.x, high.z})) <= reach;
        }
    };

    struct Gap {
        int floor;
        int ceiling;
    };

    static Columns columnsWithin(double reach, const glm::dvec3& point);
    const std::vector<Gap>& gapsIn(int x, int z);
    [[nodiscard]] bool canStep(const glm::ivec3& from, const glm::ivec3& to);
    [[nodiscard]] Cells spread(Cells cells, const Columns& columns);
    [[nodiscard]] bool isInTheOpen(const glm::ivec3& cell);
    [[nodiscard]] bool hasRoom(const Cells& underfoot, const glm::dvec3& point);
    [[nodiscard]] const Obstacle* propAt(const glm::dvec3& foot) const;
    [[nodiscard]] std::optional<std::string> faultInWalk(const glm::dvec3& from, const glm::dvec3& to,
                                                         bool isOverLedge);
    [[nodiscard]] bool isLink(const glm::dvec3& from, const glm::dvec3& to, NavLink::Kind kind) const;

    const NavSource& m_source;
    double m_reach; ///< The radius, less what a mesh may round away.
    std::vector<Aabb> m_propBounds;
    std::unordered_map<std::uint64_t, std::vector<Gap>> m_gaps;
    std::unordered_map<std::uint64_t, bool> m_isInTheOpen;
};

} // namespace waywright
