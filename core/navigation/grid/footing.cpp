#include "core/navigation/grid/footing.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <cmath>

namespace waywright {
namespace {

bool hasGap(const VoxelMap& voxels, const glm::ivec3& cell, int height, int rise)
{
    int bottom = cell.y;
    voxels.forEachSolidBox({cell, cell + glm::ivec3(1, rise + height, 1)},
                           [&](const CellBox& solid, MaterialId) {
                               if (solid.min.y - bottom < height)
                                   bottom = solid.max.y;
                           });
    return bottom <= cell.y + rise;
}

} // namespace

GridBody::GridBody(const Agent& agent)
    : height(static_cast<int>(std::ceil(agent.height))), stepUp(static_cast<int>(agent.stepUp)),
      drop(static_cast<int>(agent.drop)), radius(agent.radius), stature(agent.height)
{
    const int reach = static_cast<int>(std::ceil(agent.radius));
    CellBox::spanning({-reach, 0, -reach}, {reach, 0, reach}).forEachCell([&](const glm::ivec3& offset) {
        const double gapX = std::max(0.0, std::abs(offset.x) - 0.5);
        const double gapZ = std::max(0.0, std::abs(offset.z) - 0.5);
        if (offset != glm::ivec3(0) && gapX * gapX + gapZ * gapZ < agent.radius * agent.radius)
            overhang.push_back(offset);
    });
}

Aabb GridBody::spaceIn(const glm::ivec3& cell) const
{
    const double half = std::max(radius, 0.5);
    return Aabb{footOf(cell) - glm::dvec3(half, 0, half), footOf(cell) + glm::dvec3(half, stature, half)}
        .grown(-1e-6);
}

int GridBody::riseAllowedAt(const glm::ivec3& offset) const
{
    return stepUp * std::max(std::abs(offset.x), std::abs(offset.z));
}

Result<glm::ivec3> findFooting(const VoxelMap& voxels, const Materials& materials, const GridBody& body,
                               const glm::dvec3& point, const VoxelScale& scale)
{
    const auto refuse = [&](const std::string& why) {
        return failure({}, formatPoint(scale.toUnits(point)) + " " + why);
    };
    const auto ground = voxels.solidAtOrBelow(cellAt(point));
    if (!ground)
        return refuse("has no ground under it");
    const Material* material = findMaterial(materials, voxels.at(*ground));
    const std::string name = material != nullptr ? material->name : "an unknown material";
    if (*ground == cellAt(point))
        return refuse(fmt::format("is inside {}", name));
    if (material == nullptr || !material->walkable)
        return refuse(fmt::format("is on {}, which is not walkable", name));

    const glm::ivec3 cell = *ground + glm::ivec3(0, 1, 0);
    if (!hasGap(voxels, cell, body.height, 0))
        return refuse(fmt::format("has too little headroom: the agent needs {}",
                                  formatRounded(scale.toUnits(body.height))));
    for (const glm::ivec3& offset : body.overhang) {
        if (!hasGap(voxels, cell + offset, body.height, body.riseAllowedAt(offset)))
            return refuse("is too close to a wall for the agent's radius");
    }
    return cell;
}

} // namespace waywright
