#pragma once

#include "core/base/data.h"
#include "core/base/result.h"

#include <array>
#include <glm/vec2.hpp>
#include <optional>

namespace waywright {

/// What stands on ground that is measured in degrees, or runs over it. A run can add and remove these.
/// Lengths are measured at sea level.
struct Structure {
    enum class Kind : std::uint8_t { Building, Tree, Wall, Road };
    static constexpr std::array<std::string_view, 4> kindNames{"building", "tree", "wall", "road"};
    static constexpr double smallest = 1e-3;
    static constexpr double largest = 1e9;
    static constexpr double lowestCost = 0.05;

    std::string name;
    Kind kind = Kind::Building;
    /// Latitudes and longitudes: one for a building or a tree, and for the others a line of great circles.
    std::vector<glm::dvec2> points;
    double length = 3; ///< Of a building, the way that it faces.
    double width = 2;  ///< Of a tree, its diameter. A road's is only drawn.
    double height = 3;
    double facing = 0; ///< Of a building: 0 is east and 90 north.
    double cost = 0.5; ///< Of a road, for each unit of length: `lowestCost` to 1.
    std::uint32_t color = 0;
    Data properties;
    Origin origin;

    /// With the usual size and colour of its kind, and no points.
    static Structure ofKind(Kind kind);
    [[nodiscard]] bool isLine() const { return kind >= Kind::Wall; }
    bool operator==(const Structure&) const = default;
};

/// What makes a structure impossible anywhere, such as a size that is out of range.
std::optional<std::string> faultInShapeOf(const Structure& structure);

} // namespace waywright
