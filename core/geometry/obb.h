#pragma once

#include "core/geometry/ray.h"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <vector>

namespace waywright {

/// An axis-aligned box. Two that only touch do not overlap.
struct Aabb {
    glm::dvec3 min{0};
    glm::dvec3 max{0};

    static Aabb of(const CellBox& cells) { return {cells.min, cells.max}; }

    [[nodiscard]] glm::dvec3 centre() const { return (min + max) / 2.0; }
    [[nodiscard]] Aabb united(const Aabb& other) const
    {
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    [[nodiscard]] Aabb grown(double margin) const { return {min - margin, max + margin}; }

    /// Every cell that it overlaps or touches on its upper side.
    [[nodiscard]] CellBox cells() const { return CellBox::spanning(cellAt(min), cellAt(max)); }

    [[nodiscard]] bool overlaps(const Aabb& other) const
    {
        return min.x < other.max.x && other.min.x < max.x && min.z < other.max.z && other.min.z < max.z &&
               min.y < other.max.y && other.min.y < max.y;
    }

    [[nodiscard]] bool encloses(const Aabb& other) const { return united(other) == *this; }
    bool operator==(const Aabb&) const = default;
};

/// A rotated box.
struct Obb {
    glm::dvec3 centre{0};
    glm::dvec3 halfSize{0.5};
    glm::dmat3 axes{1}; ///< Its own x, y and z, as unit columns.

    static Obb of(const Aabb& box) { return {box.centre(), (box.max - box.min) / 2.0}; }

    /// Corner `i` lies on the upper side of x, y and z by bits 0, 1 and 2 of `i`.
    [[nodiscard]] std::array<glm::dvec3, 8> corners() const;
    [[nodiscard]] Aabb bounds() const;

    /// The stretch of a ray that lies inside it.
    [[nodiscard]] std::optional<RaySpan> clip(const Ray& ray) const;

    /// The x and z of the corners of what lies between two heights, in no order.
    [[nodiscard]] std::vector<glm::dvec2> cornersBetween(double bottom, double top) const;

    /// How far in plan it is from an upright line of some height. Infinite if it is above or below that.
    [[nodiscard]] double gapInPlan(const glm::dvec3& foot, double height) const;

    bool operator==(const Obb&) const = default;
};

/// Turns about z, then x, then y, by degrees. Right angles are exact.
glm::dmat3 rotationOf(const glm::dvec3& degrees);

// The smallest move of `a` that parts it from `b`; nothing if they are apart or only touch.

/// It runs along the thinnest axis of their overlap, or out the nearer side if one spans the other.
std::optional<glm::dvec3> separatingMove(const Aabb& a, const Aabb& b);
std::optional<glm::dvec3> separatingMove(const Obb& a, const Aabb& b);
std::optional<glm::dvec3> separatingMove(const Obb& a, const Obb& b);

} // namespace waywright
