#include "core/voxel/ray_cast.h"

namespace waywright {
namespace {

/// The uniform region round a cell: an octree leaf, or a whole missing chunk.
Octree::Leaf regionAt(const VoxelMap& map, const glm::ivec3& cell)
{
    const ChunkCoord coord = ChunkCoord::holding(cell);
    const Chunk* chunk = map.chunkAt(coord);
    if (chunk == nullptr)
        return {coord.corner(), Chunk::side, air};
    Octree::Leaf leaf = chunk->octree().leafAt(cell - coord.corner());
    leaf.corner += coord.corner();
    return leaf;
}

} // namespace

std::optional<VoxelHit> castRay(const VoxelMap& map, const Ray& ray, double farthest)
{
    const CellBox& bounds = map.bounds();
    const auto span = bounds.empty() ? std::nullopt : clipToBox(ray, bounds.min, bounds.max);
    if (!span)
        return std::nullopt;

    const auto stepAlong = [&](int axis) { return ray.direction[axis] > 0 ? 1 : -1; };
    glm::ivec3 cell = glm::clamp(cellAt(ray.at(span->enter)), bounds.min, bounds.max - 1);
    double distance = span->enter;
    int crossed = span->enterAxis;
    while (distance <= farthest && bounds.contains(cell)) {
        const Octree::Leaf region = regionAt(map, cell);
        if (region.material != air) {
            VoxelHit hit{.cell = cell, .distance = distance, .material = region.material};
            if (crossed >= 0)
                hit.normal[crossed] = -stepAlong(crossed);
            return hit;
        }

        const CellBox box = region.box();
        distance = std::numeric_limits<double>::infinity();
        crossed = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (ray.direction[axis] == 0)
                continue;
            const int wall = stepAlong(axis) > 0 ? box.max[axis] : box.min[axis];
            const double toWall = (wall - ray.origin[axis]) / ray.direction[axis];
            if (toWall < distance) {
                distance = toWall;
                crossed = axis;
            }
        }
        if (crossed < 0)
            break;
        // No coordinate ever moves against the ray, so rounding cannot make the walk circle.
        const glm::ivec3 reached = glm::clamp(cellAt(ray.at(distance)), box.min, box.max - 1);
        for (int axis = 0; axis < 3; ++axis)
            cell[axis] = stepAlong(axis) > 0 ? std::max(cell[axis], reached[axis])
                                             : std::min(cell[axis], reached[axis]);
        cell[crossed] = stepAlong(crossed) > 0 ? box.max[crossed] : box.min[crossed] - 1;
    }
    return std::nullopt;
}

} // namespace waywright
