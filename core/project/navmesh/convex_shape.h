#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace waywright {

/// The corners of a convex polygon as x and z, in voxels. It lies on the left of its sides.
using ConvexShape = std::vector<glm::dvec2>;

/// The part from `low` to `high` along an axis. Empty if that has no area.
ConvexShape sliceOfShape(const ConvexShape& shape, int axis, double low, double high);

/// The part over the columns from `first` up to `end`. Empty if that has no area.
ConvexShape partOfShape(const ConvexShape& shape, const glm::ivec2& first, const glm::ivec2& end);

double areaOfShape(std::span<const glm::dvec2> shape);

/// The mean of its corners, which is strictly inside.
glm::dvec2 middleOfShape(const ConvexShape& shape);

/// How far inside the nearest side a point is; negative outside.
double depthInShape(const ConvexShape& shape, const glm::dvec2& point);

struct ColumnRange {
    glm::ivec2 first{0};
    glm::ivec2 end{0};
};

/// The smallest box of columns that holds it.
ColumnRange columnsUnderShape(const ConvexShape& shape);

} // namespace waywright
