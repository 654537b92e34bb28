#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/geometry/obb.h"

#include <array>
#include <vector>

namespace waywright {

class Planet;

/// What stands on a planet, or runs over it. Lengths are measured at sea level.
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

/// A convex shape on the sphere, as directions, turning left.
using Patch = std::vector<glm::dvec3>;

/// Round shapes are polygons, which keep less than this many times the clearance that was asked for.
constexpr double roundingOvershoot = 1.03;

/// Holds all that is within `clearance` radians of a short arc.
Patch bandRound(const glm::dvec3& from, const glm::dvec3& to, double clearance);

/// The corners of a building.
Patch cornersOf(const Structure& building, double seaLevel);

/// All that a structure takes up, and `clearance` radians round it. Nothing for a road.
std::vector<Patch> footprintOf(const Structure& structure, double seaLevel, double clearance);

/// Upright boxes that fill it, from under the ground to its top. Their x runs along it. None for a road.
std::vector<Obb> boxesOf(const Structure& structure, const Planet& planet);

} // namespace waywright
