#include "widgets/search/figure_picking.h"

#include "core/geometry/lattice.h"
#include "core/geometry/obb.h"

#include <glm/geometric.hpp>

#include <optional>

namespace waywright {
namespace {

glm::dvec2 fromAbove(const glm::dvec3& point)
{
    return {point.x, point.z};
}

bool isInConvex(std::span<const glm::dvec3> corners, const glm::dvec2& point)
{
    bool isLeftOfOne = false;
    bool isRightOfOne = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec2 from = fromAbove(corners[i]);
        const glm::dvec2 along = fromAbove(corners[(i + 1) % corners.size()]) - from;
        const double turn = crossOf(along, point - from);
        isLeftOfOne |= turn > 1e-6;
        isRightOfOne |= turn < -1e-6;
    }
    return isLeftOfOne != isRightOfOne;
}

/// Lower is a better match. Nothing for a miss.
std::optional<std::pair<int, double>> matchOf(const MeshFigure& figure, const glm::dvec3& point, double slack)
{
    const glm::dvec2 at = fromAbove(point);
    if (figure.kind == MeshFigure::Kind::Point || figure.kind == MeshFigure::Kind::Arc ||
        figure.outline.empty()) {
        const double gap = glm::distance(figure.anchor, point);
        return gap <= slack ? std::optional(std::pair(0, gap)) : std::nullopt;
    }
    std::vector<glm::dvec3> corners = figure.outline;
    if (figure.kind == MeshFigure::Kind::Interval)
        corners = {corners.front(), corners.back(), figure.root};
    // Or it would take one on another storey.
    const auto [lowest, highest] =
        std::ranges::minmax(corners, {}, [](const glm::dvec3& one) { return one.y; });
    if (point.y < lowest.y - 1.5 || point.y > highest.y + 1.5)
        return std::nullopt;
    const double gap =
        figure.kind == MeshFigure::Kind::Interval
            ? glm::distance(at, nearestOnSegment(fromAbove(corners[0]), fromAbove(corners[1]), at))
            : std::abs(figure.anchor.y - point.y);
    if (figure.kind == MeshFigure::Kind::Interval && gap <= slack)
        return std::pair(1, gap);
    return isInConvex(corners, at) ? std::optional(std::pair(2, gap)) : std::nullopt;
}

} // namespace

TraceIndex pickInAir(const TraceCursor& cursor, const Ray& ray)
{
    const double side = cursor.trace().limits.voxelSize;
    std::pair<double, TraceIndex> best(HUGE_VAL, noIndex);
    for (TraceIndex node = 0; node < cursor.trace().nodes.size(); ++node) {
        if (cursor.statusOf(node) == TraceCursor::Status::Unseen)
            continue;
        const Shape& shape = cursor.trace().nodes[node].shape;
        const MeshFigure* figure = figureOf(shape);
        const Aabb box = figure != nullptr && figure->kind == MeshFigure::Kind::Box
                             ? Aabb{figure->outline[0], figure->outline[1]}
                             : Aabb{anchorOf(shape), anchorOf(shape)}.grown(side / 2);
        if (clipToBox(ray, box.min, box.max))
            best = std::min(best, {glm::length(glm::cross(box.centre() - ray.origin, ray.direction)), node});
    }
    return best.second;
}

TraceIndex pickFigure(const TraceCursor& cursor, const glm::dvec3& point, double slack)
{
    TraceIndex picked = noIndex;
    std::pair<int, double> best(3, 0);
    for (TraceIndex node = 0; node < cursor.trace().nodes.size(); ++node) {
        if (cursor.statusOf(node) == TraceCursor::Status::Unseen)
            continue;
        if (const auto match = matchOf(*figureOf(cursor.trace().nodes[node].shape), point, slack);
            match && *match < best) {
            best = *match;
            picked = node;
        }
    }
    return picked;
}

} // namespace waywright
