#pragma once

#include "core/geometry/orientation.h"
#include "core/navigation/intervals/interval.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace waywright {

/// A direction, as a point of whole numbers on a cube round the centre. A great circle is a straight line on
/// each of the cube's faces, and the determinant of any three points fits in 64 bits.
using CubePoint = glm::ivec3;
constexpr int cubeReach = 1 << 20;

/// The sphere as seen from `root`; see `PlaneView`. Lengths are radians times `cubeReach`.
struct SphereView {
    using Point = CubePoint;

    Point root;

    static Point toward(const Point& point) { return point; }
    static Point awayFrom(const Point& point) { return -point; }

    [[nodiscard]] std::int64_t sideOf(const Point& ray, const Point& other) const
    {
        using Wide = glm::vec<3, std::int64_t>;
        const Wide a = root;
        const Wide b = ray;
        return (a.y * b.z - a.z * b.y) * other.x + (a.z * b.x - a.x * b.z) * other.y +
               (a.x * b.y - a.y * b.x) * other.z;
    }

    [[nodiscard]] double dot(const Point& one, const Point& other) const
    {
        return glm::dot(poleOf(one), poleOf(other));
    }
    [[nodiscard]] double lengthOf(const glm::dvec3& direction) const
    {
        return angleBetween(root, direction) * cubeReach;
    }
    [[nodiscard]] bool isNearAntipode(const Point& point) const
    {
        return glm::dot(glm::dvec3(root), glm::dvec3(point)) < 0;
    }

    /// Where a ray meets the interval's edge.
    [[nodiscard]] glm::dvec3 endOf(const Interval<Point>& interval, const Point& ray) const
    {
        return glm::dvec3(interval.rightEnd) * static_cast<double>(sideOf(ray, interval.leftEnd)) -
               glm::dvec3(interval.leftEnd) * static_cast<double>(sideOf(ray, interval.rightEnd));
    }

    [[nodiscard]] double lengthThrough(const Interval<Point>& interval, glm::dvec3 target) const
    {
        const glm::dvec3 pole = glm::cross(glm::dvec3(interval.rightEnd), glm::dvec3(interval.leftEnd));
        if (const double nearer = glm::dot(pole, target); nearer > 0)
            target -= pole * (2 * nearer / glm::dot(pole, pole));
        const bool isToRight = glm::dot(poleOf(interval.rightRay), target) < 0;
        const bool isToLeft = glm::dot(poleOf(interval.leftRay), target) > 0;
        if (!isToRight && !isToLeft)
            return lengthOf(target);
        const auto lengthBy = [&](const Point& ray) {
            // The two angles are added as complex numbers, which saves an arc tangent.
            const glm::dvec3 end = endOf(interval, ray);
            const glm::dvec2 there(glm::dot(glm::dvec3(root), end),
                                   glm::length(glm::cross(glm::dvec3(root), end)));
            const glm::dvec2 on(glm::dot(end, target), glm::length(glm::cross(end, target)));
            const double angle = std::atan2(there.x * on.y + there.y * on.x, there.x * on.x - there.y * on.y);
            return (angle < 0 ? angle + 2 * std::numbers::pi : angle) * cubeReach;
        };
        // A target behind the root can be nearer by either end.
        return std::min(isToRight ? lengthBy(interval.rightRay) : HUGE_VAL,
                        isToLeft ? lengthBy(interval.leftRay) : HUGE_VAL);
    }

    /// Of the great circle from the root through the point: a quarter turn to its left.
    [[nodiscard]] glm::dvec3 poleOf(const Point& point) const
    {
        return glm::cross(glm::dvec3(root), glm::dvec3(point));
    }
};

} // namespace waywright
