#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace waywright {

/// A direction, as a point of whole numbers on a cube round the centre. A great circle is a straight line on
/// each of the cube's faces, and the determinant of any three points fits in 64 bits.
using CubePoint = glm::ivec3;
constexpr int cubeReach = 1 << 20;

/// The great circle from one point through another.
class Meridian {
public:
    Meridian(const CubePoint& from, const CubePoint& through)
    {
        const Wide a = from;
        const Wide b = through;
        m_pole = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }

    /// Positive on its left, and 0 exactly on it.
    [[nodiscard]] std::int64_t sideOf(const CubePoint& point) const
    {
        return m_pole.x * point.x + m_pole.y * point.y + m_pole.z * point.z;
    }

    /// A quarter turn to its left.
    [[nodiscard]] glm::dvec3 pole() const { return m_pole; }

private:
    using Wide = glm::vec<3, std::int64_t>;
    Wide m_pole{0};
};

/// The sphere as seen from `root`; see `PlaneView`. Any point on a ray names it.
struct SphereView {
    using Point = CubePoint;

    Point root;

    static Point toward(const Point& point) { return point; }
    [[nodiscard]] std::int64_t sideOf(const Point& ray, const Point& other) const
    {
        return Meridian(root, ray).sideOf(other);
    }
    [[nodiscard]] double dot(const Point& one, const Point& other) const
    {
        return glm::dot(Meridian(root, one).pole(), Meridian(root, other).pole());
    }
};

} // namespace waywright
