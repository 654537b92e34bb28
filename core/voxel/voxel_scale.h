#pragma once

#include "core/geometry/obb.h"

#include <cmath>

namespace waywright {

/// Converts between a level's units and its voxels. It rounds, so that 0.3 is exactly 3 voxels of 0.1.
struct VoxelScale {
    static constexpr double finest = 0.01;
    static constexpr double coarsest = 100;

    double size = 1; ///< Units a voxel.

    [[nodiscard]] double toVoxels(double length) const
    {
        return size == 1 ? length : std::round(length / size * 0x1p20) * 0x1p-20;
    }

    [[nodiscard]] double toUnits(double length) const
    {
        return size == 1 ? length : std::round(length * size * 1e9) / 1e9;
    }

    [[nodiscard]] glm::dvec3 toVoxels(const glm::dvec3& point) const
    {
        return {toVoxels(point.x), toVoxels(point.y), toVoxels(point.z)};
    }

    [[nodiscard]] glm::dvec3 toUnits(const glm::dvec3& point) const
    {
        return {toUnits(point.x), toUnits(point.y), toUnits(point.z)};
    }

    [[nodiscard]] Obb toVoxels(const Obb& box) const
    {
        return {toVoxels(box.centre), toVoxels(box.halfSize), box.axes};
    }

    [[nodiscard]] Ray toVoxels(const Ray& ray) const { return {toVoxels(ray.origin), ray.direction / size}; }

    [[nodiscard]] Aabb toUnits(const CellBox& voxels) const
    {
        return {toUnits(glm::dvec3(voxels.min)), toUnits(glm::dvec3(voxels.max))};
    }

    /// The voxel that holds a point of the level.
    [[nodiscard]] glm::ivec3 voxelAt(const glm::dvec3& point) const { return cellAt(toVoxels(point)); }

    /// The middle of a voxel's bottom face.
    [[nodiscard]] glm::dvec3 footOfVoxel(const glm::ivec3& voxel) const { return toUnits(footOf(voxel)); }

    /// The voxels whose feet lie in a box of whole units, such as a zone's.
    [[nodiscard]] CellBox voxelsIn(const CellBox& units) const
    {
        const auto firstFrom = [this](const glm::dvec3& corner) {
            return -cellAt(footOf(glm::ivec3(0)) - toVoxels(corner));
        };
        return {firstFrom(units.min), firstFrom(units.max)};
    }

    /// The smallest box of whole units that holds the voxels.
    [[nodiscard]] CellBox unitsRound(const CellBox& voxels) const
    {
        const Aabb box = toUnits(voxels);
        return {cellAt(box.min), -cellAt(-box.max)};
    }

    bool operator==(const VoxelScale&) const = default;
};

} // namespace waywright
