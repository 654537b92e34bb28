#include "core/navigation/navmesh/cutouts.h"

#include "core/geometry/convex_clip.h"

#include <map>

namespace waywright {
namespace {

/// Cells, or lattice points, from `low` up to `high`.
struct PlanBox {
    glm::ivec2 low;
    glm::ivec2 high;
};

/// The floors of one sheet near a prop.
struct Underfoot {
    std::vector<PlanBox> met; ///< Those at whose height the prop is in the way.
    bool hasOthers = false;
    int lowest = std::numeric_limits<int>::max();
    int highest = std::numeric_limits<int>::min();
};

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

/// What of a box lies between two heights, seen from above and grown by `radius`.
Cutout shadowOf(const Obb& box, double bottom, double top, int radius)
{
    // A slanted side is rounded again wherever it is cut, and must still clear the prop.
    const glm::dvec3 upright = glm::abs(box.axes[0]) + glm::abs(box.axes[1]) + glm::abs(box.axes[2]);
    const double reach = radius + (upright == glm::dvec3(1) ? -1e-3 : 2);
    std::vector<LatticePoint> points;
    const auto add = [&](const glm::dvec3& point) {
        const LatticePoint low = glm::floor(glm::dvec2(point.x, point.z) * double{latticeUnit} - reach);
        const LatticePoint high = glm::ceil(glm::dvec2(point.x, point.z) * double{latticeUnit} + reach);
        points.insert(points.end(), {low, {high.x, low.y}, high, {low.x, high.y}});
    };
    const std::array<glm::dvec3, 8> corners = box.corners();
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3& from = corners[i];
        if (from.y >= bottom && from.y <= top)
            add(from);
        for (const int axis : {1, 2, 4}) {
            for (const double level : {bottom, top}) {
                if (const glm::dvec3& to = corners[i ^ axis]; from.y < level && to.y > level)
                    add(glm::mix(from, to, (level - from.y) / (to.y - from.y)));
            }
        }
    }
    return hullOf(std::move(points));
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

std::map<int, Underfoot> floorsNear(const Aabb& bounds, const PlanBox& near, const TileGround& ground,
                                    const MeshBody& body)
{
    std::map<int, Underfoot> bySheet;
    for (int z = near.low.y; z < near.high.y; ++z) {
        for (int x = near.low.x; x < near.high.x; ++x) {
            for (const TileGround::Floor& floor : ground.floorsAt(x, z)) {
                if (floor.sheet == TileGround::none)
                    continue;
                std::ranges::min_max_result<int> heights{floor.y, floor.y};
                if (body.shift() != 0)
                    heights = std::ranges::minmax(
                        ground.quartersOf(static_cast<int>(&floor - ground.floors().data())));
                Underfoot& under = bySheet[floor.sheet];
                if (heights.min >= bounds.max.y - 1e-6 || heights.max + body.stature <= bounds.min.y + 1e-6) {
                    under.hasOthers = true;
                    continue;
                }
                if (under.met.empty() || under.met.back().high != glm::ivec2(x, z + 1))
                    under.met.push_back({{x, z}, {x, z + 1}});
                ++under.met.back().high.x;
                under.lowest = std::min(under.lowest, heights.min);
                under.highest = std::max(under.highest, heights.max);
            }
        }
    }
    return bySheet;
}

} // namespace

std::vector<std::vector<Cutout>> findCutouts(const TileGround& ground, const MeshBody& body,
                                             const glm::ivec2& corner, std::span<const Obb> props)
{
    std::vector<std::vector<Cutout>> cutouts(ground.sheetCount());
    const double shift = body.shift() / double{latticeUnit};
    for (Obb prop : props) {
        prop.centre -= glm::dvec3(corner.x + shift, 0, corner.y + shift);
        const CellBox cells = prop.bounds().grown((body.radius() + 3) / double{latticeUnit}).cells();
        const PlanBox near{glm::max(glm::ivec2(cells.min.x, cells.min.z), 0),
                           glm::min(glm::ivec2(cells.max.x, cells.max.z), tileSide)};
        for (auto& [sheet, under] : floorsNear(prop.bounds(), near, ground, body)) {
            if (under.met.empty())
                continue;
            const Cutout shadow = shadowOf(prop, under.lowest, under.highest + body.stature, body.radius());
            // A beam between two walls must not close the gate under it, though all three are one sheet.
            if (!under.hasOthers)
                under.met = {near};
            for (const PlanBox& part : under.met) {
                if (Cutout cutout = clippedTo(shadow, part); cutout.size() >= 3)
                    cutouts[sheet].push_back(std::move(cutout));
            }
        }
    }
    return cutouts;
}

} // namespace waywright
