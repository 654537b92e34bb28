#pragma once

#include "core/base/result.h"
#include "core/geometry/obb.h"
#include "core/navigation/agent.h"
#include "core/voxel/voxel_map.h"
#include "core/voxel/voxel_scale.h"

namespace waywright {

/// An agent's size and reach in whole voxels.
struct GridBody {
    int height;
    int stepUp;
    int drop;
    double radius;
    double stature; ///< Its height, not rounded.

    /// The other columns that it overlaps when it stands in the middle of one, as offsets with y = 0.
    std::vector<glm::ivec3> overhang;

    explicit GridBody(const Agent& agent);

    /// What must be free of props for it to stand in a cell: the cell's whole width, so that no move between
    /// two free cells can meet one, however thin.
    [[nodiscard]] Aabb spaceIn(const glm::ivec3& cell) const;

    /// How far above its feet the ground may rise under its overhang, as on a staircase.
    [[nodiscard]] int riseAllowedAt(const glm::ivec3& offset) const;
};

/// Moves `point` down onto the surface under it, and gives the cell in which the agent then stands,
/// or why it cannot. It reads only the voxels, so it needs no navigation data. `scale` is for the message.
Result<glm::ivec3> findFooting(const VoxelMap& voxels, const Materials& materials, const GridBody& body,
                               const glm::dvec3& point, const VoxelScale& scale = {});

} // namespace waywright
