#pragma once

#include "core/geometry/ray.h"
#include "core/search/trace_cursor.h"

namespace waywright {

/// The open or closed node of a mesh search at a point of the ground, or `noIndex`. A point or an interval
/// within `slack` comes before the polygon or the cone that it lies in.
TraceIndex pickFigure(const TraceCursor& cursor, const glm::dvec3& point, double slack);

/// Of a flyer's boxes or cells that are open or closed, the one that a ray passes nearest to the middle of. A
/// large box would otherwise hide all behind it.
TraceIndex pickInAir(const TraceCursor& cursor, const Ray& ray);

} // namespace waywright
