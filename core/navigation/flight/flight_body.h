#pragma once

#include "core/navigation/nav_source.h"

namespace waywright {

/// Turns a flyer into a point. Its body counts as an upright box, and the cell `c` of its lattice is free if
/// the block of voxels from `c` that holds that box is. Its point is in the middle of the cell when the box
/// is in the middle of the block.
struct FlightBody {
    /// Less than this is only rounding, in voxels.
    static constexpr double slack = 1e-6;

    explicit FlightBody(const NavSource& source);

    VoxelScale scale;
    glm::ivec3 block{1};
    glm::dvec3 margin{0}; ///< The point keeps this far from every cell that is not free: at most a half.
    glm::dvec3 offset{0}; ///< From its feet to its point.
    CellBox cells;        ///< Those within the airspace and its heights.
    Aabb bounds;          ///< Where its point may be.

    [[nodiscard]] glm::dvec3 pointOf(const glm::dvec3& feet) const { return feet / scale.size + offset; }
    [[nodiscard]] glm::dvec3 feetAt(const glm::dvec3& point) const
    {
        return glm::round((point - offset) * scale.size * 1e10) / 1e10 + 0.0;
    }

    /// The cells in whose blocks some of these voxels lie.
    [[nodiscard]] CellBox cellsTouching(const CellBox& voxels) const
    {
        return {voxels.min - block + 1, voxels.max};
    }

    /// Where in some free cells the point may be, whatever lies round them.
    [[nodiscard]] Aabb roomIn(const CellBox& free) const
    {
        return {glm::max(glm::dvec3(free.min) + margin, bounds.min),
                glm::min(glm::dvec3(free.max) - margin, bounds.max)};
    }
};

/// In voxels. Unless the level gives one, it lies over the level's voxels and reaches well above them.
CellBox airspaceOf(const NavSource& source);

} // namespace waywright
