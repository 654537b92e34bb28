#include "core/project/navmesh/convex_shape.h"

#include "core/geometry/lattice.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace waywright {
namespace {

/// Lengths below this are rounding errors.
constexpr double shapeNoise = 1e-9;

/// `sign` is 1 to keep what lies above `line`, and -1 for what lies below.
ConvexShape sideOfShape(const ConvexShape& shape, int axis, double line, double sign)
{
    const auto beyond = [&](const glm::dvec2& corner) { return (corner[axis] - line) * sign; };
    ConvexShape kept;
    if (std::ranges::none_of(shape, [&](const glm::dvec2& corner) { return beyond(corner) > shapeNoise; }))
        return kept;
    kept.reserve(shape.size() + 1);
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const glm::dvec2& from = shape[i];
        const glm::dvec2& to = shape[(i + 1) % shape.size()];
        if (beyond(from) >= -shapeNoise)
            kept.push_back(from);
        if (std::min(beyond(from), beyond(to)) < -shapeNoise &&
            std::max(beyond(from), beyond(to)) > shapeNoise) {
            kept.push_back(from + (to - from) * (beyond(from) / (beyond(from) - beyond(to))));
            kept.back()[axis] = line;
        }
    }
    return kept;
}

} // namespace

ConvexShape sliceOfShape(const ConvexShape& shape, int axis, double low, double high)
{
    return sideOfShape(sideOfShape(shape, axis, low, 1), axis, high, -1);
}

ConvexShape partOfShape(const ConvexShape& shape, const glm::ivec2& first, const glm::ivec2& end)
{
    return sliceOfShape(sliceOfShape(shape, 1, first.y, end.y), 0, first.x, end.x);
}

double areaOfShape(std::span<const glm::dvec2> shape)
{
    double twice = 0;
    for (std::size_t i = 2; i < shape.size(); ++i)
        twice += crossOf(shape[i - 1] - shape[0], shape[i] - shape[0]);
    return twice / 2;
}

glm::dvec2 middleOfShape(const ConvexShape& shape)
{
    glm::dvec2 sum(0);
    for (const glm::dvec2& corner : shape)
        sum += corner;
    return sum / static_cast<double>(shape.size());
}

double depthInShape(const ConvexShape& shape, const glm::dvec2& point)
{
    double depth = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const glm::dvec2 along = shape[(i + 1) % shape.size()] - shape[i];
        if (const double length = glm::length(along); length > shapeNoise)
            depth = std::min(depth, crossOf(along, point - shape[i]) / length);
    }
    return depth;
}

ColumnRange columnsUnderShape(const ConvexShape& shape)
{
    glm::dvec2 low = shape.front();
    glm::dvec2 high = low;
    for (const glm::dvec2& corner : shape) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    const glm::ivec2 first = glm::floor(low + shapeNoise);
    return {first, glm::max(glm::ivec2(glm::ceil(high - shapeNoise)), first + 1)};
}

} // namespace waywright
