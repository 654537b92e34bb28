#pragma once

#include "core/geometry/box_tree.h"
#include "core/navigation/nav_source.h"
#include "core/navigation/navigator.h"

namespace waywright {

/// Grids and navmeshes know only whole voxels. This converts a level to those and their answers back, for the
/// size of its voxels and for its walkable props.
class VoxelFrame {
public:
    explicit VoxelFrame(const NavSource& level);

    /// Whether it would be the same frame for another source.
    [[nodiscard]] bool fits(const NavSource& level) const;

    [[nodiscard]] const VoxelScale& scale() const { return m_scale; }
    /// With those that stand in for walkable props.
    [[nodiscard]] const VoxelMap& voxels() const { return m_withPlatforms; }
    [[nodiscard]] bool hasPlatforms() const { return !m_boxes.empty(); }

    /// `level` must fit.
    [[nodiscard]] NavSource sourceInVoxels(NavSource level) const;

    [[nodiscard]] Agent inVoxels(Agent agent) const;

    /// A point on a walkable prop lies on the voxels that stand in for it.
    [[nodiscard]] glm::dvec3 toVoxels(const glm::dvec3& point) const;
    [[nodiscard]] glm::dvec3 toUnits(const glm::dvec3& point) const;

    /// Its cost too. It gains points where it goes over a walkable prop, so that it lies on top.
    [[nodiscard]] PathResult toUnits(PathResult path) const;

private:
    /// Adds the points between two of a path, in units, at which a walkable prop changes its height.
    void drape(const glm::dvec3& from, const glm::dvec3& to, std::vector<glm::dvec3>& points) const;

    /// The voxels of one column that stand in for a box. Empty unless the box covers its middle.
    [[nodiscard]] CellBox columnOf(const Obb& box, int x, int z) const;
    void fillWith(const Obb& box, VoxelEdit& edit) const;

    /// Visits the height of each platform at a point, and that of its top voxel there.
    template <typename Visit>
    void forEachTopNear(const glm::dvec3& point, Visit visit) const;

    VoxelScale m_scale;
    double m_headroom; ///< That the agent needs, in voxels; infinite if it cannot step up one.
    VoxelMap m_ground;
    Materials m_materials;
    std::vector<Obstacle> m_platforms;
    std::vector<Obb> m_boxes; ///< The same, in voxels.
    BoxTree m_tree;
    MaterialId m_platformMaterial = 1;
    VoxelMap m_withPlatforms;
};

} // namespace waywright
