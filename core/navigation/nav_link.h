#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/geometry/heading.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace waywright {

/// A way from one point to another that is not a walk.
struct NavLink {
    /// A designer places the first three. A ledge is a drop, or a step, that the navmesh finds by itself.
    enum class Kind : std::uint8_t { Jump, Ladder, Teleport, Ledge };
    static constexpr std::array<std::string_view, 4> kindNames{"jump", "ladder", "teleport", "ledge"};
    static constexpr double highestCost = 1e6;

    std::string name;
    Kind kind = Kind::Jump;
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    bool isTwoWay = true;
    std::optional<double> cost;      ///< 0 to `highestCost`, in place of its length.
    std::vector<std::string> agents; ///< Those that may use it; all, if it is empty.
    Data properties;
    Origin origin;

    [[nodiscard]] bool admits(const std::string& agent) const
    {
        return agents.empty() || std::ranges::count(agents, agent) > 0;
    }
    bool operator==(const NavLink&) const = default;
};

/// How far an agent travels along a link.
inline double lengthAlong(NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to)
{
    if (kind == NavLink::Kind::Teleport)
        return 0;
    return glm::length(kind == NavLink::Kind::Ladder ? to - from : flattened(to - from));
}

} // namespace waywright
