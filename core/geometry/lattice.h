#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace waywright {

/// A point of the plan, as x and z in whole thousandths of a voxel. On them, every test of sides is exact.
using LatticePoint = glm::ivec2;
constexpr int latticeUnit = 1000;

inline glm::dvec2 inLatticeUnits(const glm::dvec3& point)
{
    return glm::dvec2(point.x, point.z) * double{latticeUnit};
}

inline LatticePoint onLattice(const glm::dvec3& point)
{
    return glm::floor(inLatticeUnits(point) + 0.5);
}

inline glm::dvec3 offLattice(const glm::dvec2& point, double y)
{
    return {point.x / latticeUnit, y, point.y / latticeUnit};
}

/// Twice the area of the triangle: positive if `c` lies left of the line from `a` to `b`. Left is toward +z
/// for one who faces +x.
inline std::int64_t turnOf(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c)
{
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// Whether the way turns left or goes straight on, and not right or straight back.
inline bool isConvex(const LatticePoint& before, const LatticePoint& corner, const LatticePoint& after)
{
    const std::int64_t turn = turnOf(before, corner, after);
    return turn > 0 || (turn == 0 && glm::dot(glm::dvec2(corner - before), glm::dvec2(after - corner)) > 0);
}

/// Exact for the differences of lattice points within any map.
inline double crossOf(const glm::dvec2& a, const glm::dvec2& b)
{
    return a.x * b.y - a.y * b.x;
}

inline glm::dvec2 nearestOnSegment(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& point)
{
    const glm::dvec2 along = b - a;
    const double squared = along.x * along.x + along.y * along.y;
    const double reach = (point.x - a.x) * along.x + (point.y - a.y) * along.y;
    return reach <= 0 ? a : reach >= squared ? b : a + along * (reach / squared);
}

} // namespace waywright
