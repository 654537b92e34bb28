#include "core/navigation/navmesh/cutouts.h"
#include "core/navigation/navmesh/round_outlines.h"

#include <map>

namespace waywright {
namespace {

/// The floors of one sheet near a prop.
struct Underfoot {
    std::vector<PlanBox> met; ///< Those at whose height the prop is in the way.
    bool hasOthers = false;
    int lowest = std::numeric_limits<int>::max();
    int highest = std::numeric_limits<int>::min();
};

/// What of a prop lies between two heights, seen from above and grown by `radius`.
Cutout shadowOf(const Obstacle& prop, double bottom, double top, int radius)
{
    const Obb& box = prop.box;
    if (prop.isRound)
        return roundOutlineOf(std::array{inLatticeUnits(box.centre)},
                              box.halfSize.x * latticeUnit + radius + 2);
    std::vector<glm::dvec2> corners = box.cornersBetween(bottom, top);
    for (glm::dvec2& corner : corners)
        corner *= latticeUnit;
    // A slanted side is rounded again wherever it is cut, and must still clear the prop.
    const glm::dvec3 upright = glm::abs(box.axes[0]) + glm::abs(box.axes[1]) + glm::abs(box.axes[2]);
    return roundOutlineOf(corners, radius + (upright == glm::dvec3(1) ? 0 : 2));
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
                Underfoot& under = bySheet[floor.sheet];
                if (floor.y >= bounds.max.y - 1e-6 || floor.y + body.stature <= bounds.min.y + 1e-6) {
                    under.hasOthers = true;
                    continue;
                }
                addToRows(under.met, {x, z});
                under.lowest = std::min(under.lowest, floor.y);
                under.highest = std::max(under.highest, floor.y);
            }
        }
    }
    return bySheet;
}

} // namespace

std::vector<std::vector<Cutout>> findCutouts(const TileGround& ground, const MeshBody& body,
                                             const glm::ivec2& corner, std::span<const Obstacle> props)
{
    std::vector<std::vector<Cutout>> cutouts(ground.sheetCount());
    for (Obstacle prop : props) {
        prop.box.centre -= glm::dvec3(corner.x, 0, corner.y);
        const CellBox cells = prop.box.bounds().grown((body.radius + 4) / double{latticeUnit}).cells();
        const PlanBox near{glm::max(glm::ivec2(cells.min.x, cells.min.z), 0),
                           glm::min(glm::ivec2(cells.max.x, cells.max.z), tileSide)};
        for (auto& [sheet, under] : floorsNear(prop.box.bounds(), near, ground, body)) {
            if (under.met.empty())
                continue;
            const Cutout shadow = shadowOf(prop, under.lowest, under.highest + body.stature, body.radius);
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
