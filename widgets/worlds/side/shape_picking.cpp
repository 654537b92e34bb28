#include "widgets/worlds/side/shape_picking.h"

#include "core/geometry/lattice.h"
#include "widgets/map/marks.h"

#include <algorithm>

namespace waywright {

namespace {

constexpr double hair = 1e-4;

bool isNearBounds(const SideShape& shape, const glm::dvec2& point, double slack)
{
    const FlatSegment box = shape.bounds();
    return glm::all(glm::greaterThanEqual(point, box.from - slack)) &&
           glm::all(glm::lessThanEqual(point, box.to + slack));
}

bool isInsideAny(std::span<const SideShape* const> shapes, const glm::dvec2& point)
{
    return std::ranges::any_of(shapes,
                               [&](const SideShape* shape) { return isInsideRings(shape->rings, point); });
}

/// The heights, rising, at which an upright line passes from the shapes into the open.
std::vector<double> floorsAlong(std::span<const SideShape* const> shapes, double x)
{
    std::vector<double> heights;
    for (const SideShape* shape : shapes) {
        for (const auto& [from, to] : segmentsOf(shape->rings)) {
            if (from.x == to.x || x < std::min(from.x, to.x) || x > std::max(from.x, to.x))
                continue;
            const double y = glm::mix(from.y, to.y, (x - from.x) / (to.x - from.x));
            if (isInsideRings(shape->rings, {x, y - hair}) && !isInsideAny(shapes, {x, y + hair}))
                heights.push_back(y);
        }
    }
    std::ranges::sort(heights);
    return heights;
}

} // namespace

CellBox cellsOf(const SideShape& shape)
{
    const FlatSegment box = shape.bounds();
    return {glm::ivec3(glm::floor(box.from), -1),
            glm::ivec3(glm::floor(box.to) + glm::sign(glm::fract(box.to)), 1)};
}

std::vector<const SideShape*> inPickingOrder(std::span<const SideShape> shapes)
{
    std::vector<const SideShape*> ordered;
    ordered.reserve(shapes.size());
    for (const SideShape& shape : shapes) {
        // A layer of tiles would take every click that is meant for the shapes on it, or for none.
        if (!shape.hasTiles())
            ordered.push_back(&shape);
    }
    std::ranges::stable_partition(
        ordered, [](const SideShape* shape) { return shape->kind == SideShape::Kind::Backdrop; });
    return ordered;
}

const SideShape* shapeAt(std::span<const SideShape> shapes, const glm::dvec2& point, double slack)
{
    const SideShape* over = nullptr;
    const SideShape* beside = nullptr;
    for (const SideShape* shape : inPickingOrder(shapes)) {
        if (!isNearBounds(*shape, point, slack))
            continue;
        const auto isNear = [&](const FlatSegment& edge) {
            return glm::distance(point, nearestOnSegment(edge.from, edge.to, point)) <= slack;
        };
        if (isInsideRings(shape->rings, point))
            over = shape;
        else if (std::ranges::any_of(segmentsOf(shape->rings), isNear))
            beside = shape;
    }
    // A thin platform must not lose a near miss to the backdrop behind it.
    const bool isCovered = over != nullptr && over->kind == SideShape::Kind::Backdrop && beside != nullptr &&
                           beside->kind != SideShape::Kind::Backdrop;
    return over == nullptr || isCovered ? beside : over;
}

glm::dvec2 footingAt(std::span<const SideShape> shapes, const glm::dvec2& point, bool flies)
{
    using enum SideShape::Kind;
    const glm::dvec2 rounded = snappedToGrid(point, 0.05);
    std::vector<const SideShape*> holding;
    std::optional<glm::dvec2> onLadder;
    for (const SideShape& shape : shapes) {
        const FlatSegment box = shape.bounds();
        if (rounded.x < box.from.x || rounded.x > box.to.x || (flies && shape.kind != Solid))
            continue;
        if (shape.kind == Ladder && isInsideRings(shape.rings, point))
            onLadder = {(box.from.x + box.to.x) / 2, std::clamp(rounded.y, box.from.y, box.to.y)};
        else if (shape.kind == Solid || shape.kind == Platform || shape.kind == Ladder)
            holding.push_back(&shape);
    }
    const std::vector<double> floors = floorsAlong(holding, rounded.x);
    const auto on = [&](double y) { return glm::dvec2(rounded.x, std::ceil(y * 1000 - 1e-6) / 1000 + 0.0); };
    const auto above = std::ranges::lower_bound(floors, point.y);
    if (above != floors.end() && isInsideAny(holding, {rounded.x, point.y}))
        return on(*above);
    if (onLadder)
        return *onLadder;
    return flies || above == floors.begin() ? rounded : on(*(above - 1));
}

std::vector<Midpoint> midpointsOf(const SideShape& shape, double pixelSize)
{
    std::vector<Midpoint> midpoints;
    int vertex = 0;
    for (const auto& [from, to] : segmentsOf(shape.rings)) {
        if (glm::distance(from, to) > 4 * pickingReach * pixelSize)
            midpoints.push_back({(from + to) / 2.0, vertex});
        ++vertex;
    }
    return midpoints;
}

glm::dvec2 snappedToGrid(const glm::dvec2& point, double step)
{
    const double stepsInOne = step > 0 ? 1 / step : 100;
    return glm::clamp(glm::round(point * stepsInOne) / stepsInOne + 0.0, -SideShape::farthest,
                      SideShape::farthest);
}

std::optional<glm::dvec2> vertexNear(std::span<const SideShape> shapes, const glm::dvec2& point, double reach)
{
    std::optional<glm::dvec2> nearest;
    for (const SideShape& shape : shapes) {
        for (const Ring& ring : shape.rings) {
            for (const glm::dvec2& vertex : ring) {
                if (glm::distance(vertex, point) < reach) {
                    nearest = vertex;
                    reach = glm::distance(vertex, point);
                }
            }
        }
    }
    return nearest;
}

glm::dvec2 snappedPointer(std::span<const SideShape> shapes, const ToolInput& input, double step)
{
    const glm::dvec2 point = input.ray.origin;
    if (input.isShiftDown)
        return snappedToGrid(point, 0);
    return vertexNear(shapes, point, pickingReach * input.pixelSize).value_or(snappedToGrid(point, step));
}

} // namespace waywright
