#include "core/navigation/navmesh/round_outlines.h"

#include "core/geometry/convex_clip.h"

namespace waywright {

namespace {

Cutout hullOf(std::vector<LatticePoint> points)
{
    std::ranges::sort(points, {}, [](const LatticePoint& point) { return std::pair(point.x, point.y); });
    Cutout hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const LatticePoint& point : points) {
            while (hull.size() >= start + 2 && turnOf(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

} // namespace

Cutout roundOutlineOf(std::span<const glm::dvec2> points, double radius)
{
    // The corners in one quarter, for a radius of 1.
    constexpr std::array<glm::dvec2, 4> quarter{
        {{1, 0.198913}, {0.847760, 0.566455}, {0.566455, 0.847760}, {0.198913, 1}}};
    constexpr double rounding = 1e-3;
    std::vector<LatticePoint> corners;
    for (const glm::dvec2& point : points) {
        for (const glm::dvec2& outward :
             {glm::dvec2(1, 1), glm::dvec2(-1, 1), glm::dvec2(-1, -1), glm::dvec2(1, -1)}) {
            for (const glm::dvec2& corner : quarter)
                corners.emplace_back(outward * glm::ceil(outward * point + corner * radius - rounding));
        }
    }
    return hullOf(std::move(corners));
}

Cutout clippedTo(const Cutout& whole, const PlanBox& cells)
{
    std::vector<glm::dvec2> shape(whole.begin(), whole.end());
    for (int side = 0; side < 4; ++side) {
        const int limit = (side < 2 ? cells.high : cells.low)[side % 2] * latticeUnit;
        const auto beyond = [&](const glm::dvec2& point) {
            return (point[side % 2] - limit) * (side < 2 ? 1 : -1);
        };
        shape = clipConvex(shape, beyond);
    }
    std::vector<LatticePoint> points(shape.size());
    std::ranges::transform(shape, points.begin(), [](const glm::dvec2& point) { return glm::round(point); });
    return hullOf(std::move(points));
}

void addToRows(std::vector<PlanBox>& rows, const glm::ivec2& cell)
{
    if (rows.empty() || rows.back().high != cell + glm::ivec2(0, 1))
        rows.push_back({cell, cell + glm::ivec2(0, 1)});
    ++rows.back().high.x;
}

} // namespace waywright
