#pragma once

#include "core/search/trace_cursor.h"

namespace waywright {

/// The open or closed node of a mesh search at a point of the ground, or `noIndex`. A point or an interval
/// within `slack` comes before the polygon or the cone that it lies in.
TraceIndex pickFigure(const TraceCursor& cursor, const glm::dvec3& point, double slack);

} // namespace waywright
