#pragma once

#include <glm/vec3.hpp>

namespace waywright {

/// Good to six digits however near to 0 it is, so its sign is exact.
double determinantOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

/// 1 if, seen from outside a sphere round the origin, `c` lies left of the great circle from `a` to `b`; 0 if
/// it lies exactly on it.
inline int orientationOf(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c)
{
    const double determinant = determinantOf(a, b, c);
    return determinant > 0 ? 1 : determinant < 0 ? -1 : 0;
}

/// In radians. It keeps its precision near 0 and near a half turn.
double angleBetween(const glm::dvec3& a, const glm::dvec3& b);

} // namespace waywright
