#pragma once

#include "core/geometry/ray.h"
#include "core/voxel/voxel_map.h"

#include <limits>

namespace waywright {

struct VoxelHit {
    glm::ivec3 cell{0};
    glm::ivec3 normal{0}; ///< Of the face that was hit; zero if the ray began inside the voxel.
    double distance = 0;
    MaterialId material = air;
};

/// The first solid voxel along the ray. A ray does not slip between two that touch along an edge.
std::optional<VoxelHit> castRay(const VoxelMap& map, const Ray& ray,
                                double farthest = std::numeric_limits<double>::infinity());

inline bool isLineClear(const VoxelMap& map, const glm::dvec3& from, const glm::dvec3& to)
{
    return !castRay(map, {from, to - from}, 1);
}

} // namespace waywright
