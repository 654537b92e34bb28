#pragma once

#include "core/base/data.h"
#include "core/navigation/gait.h"

#include <array>
#include <optional>
#include <string>

namespace waywright {

/// The body that a path is for. Lengths are in the level's units.
struct Agent {
    /// How an NPC finds its way. `Auto` is `AnyAngle` where costs are uniform.
    enum class Search { Auto, AStar, Funnel, AnyAngle };
    static constexpr std::array<std::string_view, 4> searchNames{"auto", "astar", "funnel", "anyangle"};

    static constexpr double largestRadius = 16;
    static constexpr double lowestHeight = 0.1;
    static constexpr double largestReach = 256;
    static constexpr double highestSpeed = 1000;
    static constexpr double lowestRate = 0.1;
    static constexpr double highestRate = 100000;
    static constexpr double mostVoxelsInRadius = 64;
    static constexpr double farthestHeight = 100000;

    std::string name = "default";
    double radius = 0.4; ///< 0 to `largestRadius`; up to 0.5 fits through a gap of 1.
    double height = 2;   ///< `lowestHeight` to `largestReach`.
    double stepUp = 1;   ///< The highest rise in one move, 0 to `largestReach`.
    double drop = 3;     ///< The deepest fall in one move, 0 to `largestReach`.
    double speed = 3;    ///< Units a second, 0 to `highestSpeed`.
    Data properties;
    Search search = Search::Auto;

    // Only on a level with gaits, where its body is twice `radius` wide and it runs at `speed`.
    Gait gait;
    Pursuit pursuit;

    // Everywhere else. Both are from `lowestRate` to `highestRate`.
    double turnRate = 540; ///< Degrees a second.
    std::optional<double>
        acceleration; ///< Units a second, each second. With none it starts and stops at once.

    // For one that flies among voxels: the least and the greatest y of its feet.
    std::optional<double> minHeight;
    std::optional<double> maxHeight;

    [[nodiscard]] bool fitsLike(const Agent& other) const
    {
        return radius == other.radius && height == other.height && stepUp == other.stepUp &&
               drop == other.drop && gait.flies == other.gait.flies && minHeight == other.minHeight &&
               maxHeight == other.maxHeight;
    }

    bool operator==(const Agent&) const = default;
};

/// Among other bodies even a point has some width.
inline double bodyRadiusOf(const Agent& agent)
{
    return agent.radius > 0 ? agent.radius : 0.25;
}

} // namespace waywright
