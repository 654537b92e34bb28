#pragma once

#include "core/geometry/lattice.h"
#include "core/navigation/intervals/interval.h"

namespace waywright {

/// The plane as seen from `root`. A direction is a `Point` too, and the one of zeros lies on every line.
struct PlaneView {
    using Point = LatticePoint;

    Point root;

    [[nodiscard]] Point toward(const Point& point) const { return point - root; }
    [[nodiscard]] Point awayFrom(const Point& point) const { return root - point; }

    /// Exact: positive if `other` is left of `ray`.
    static std::int64_t sideOf(const Point& ray, const Point& other)
    {
        return std::int64_t{ray.x} * other.y - std::int64_t{ray.y} * other.x;
    }

    /// Only its sign counts.
    static double dot(const Point& one, const Point& other)
    {
        return glm::dot(glm::dvec2(one), glm::dvec2(other));
    }

    /// To the point that the direction was taken toward.
    static double lengthOf(const Point& direction) { return glm::length(glm::dvec2(direction)); }

    /// Where a ray meets the interval's edge, measured from the root.
    static glm::dvec2 endOf(const Interval<Point>& interval, const glm::dvec2& ray)
    {
        const glm::dvec2 along = interval.leftEnd - interval.rightEnd;
        return ray * (crossOf(interval.rightEnd, along) / crossOf(ray, along));
    }

    /// The shortest way to a target that touches the interval.
    static double lengthThrough(const Interval<Point>& interval, glm::dvec2 target)
    {
        const glm::dvec2 along = interval.leftEnd - interval.rightEnd;
        if (const double nearer = crossOf(along, target - glm::dvec2(interval.rightEnd)); nearer > 0)
            target += glm::dvec2(along.y, -along.x) * (2 * nearer / glm::dot(along, along));
        const bool isToRight = crossOf(interval.rightRay, target) < 0;
        if (!isToRight && crossOf(interval.leftRay, target) <= 0)
            return glm::length(target);
        const glm::dvec2 end = endOf(interval, isToRight ? interval.rightRay : interval.leftRay);
        return glm::length(end) + glm::distance(end, target);
    }
};

} // namespace waywright
