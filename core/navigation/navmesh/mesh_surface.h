#pragma once

#include "core/navigation/navmesh/nav_mesh.h"
#include "core/navigation/voxel_frame.h"
#include "core/navigation/walk_surface.h"

namespace waywright {

/// A voxel level's navmesh, in the level's units, for bodies that leave their paths.
class MeshSurface final : public WalkSurface {
public:
    /// Both must outlive it.
    MeshSurface(const NavMesh& mesh, const VoxelFrame& frame)
        : m_mesh(mesh), m_frame(frame), m_latticePerUnit(latticeUnit / frame.scale().size)
    {
    }

    [[nodiscard]] std::optional<SurfacePoint> locate(const SurfacePoint& guess) const override;
    [[nodiscard]] std::optional<SurfacePoint> nearestTo(const glm::dvec3& point) const override;
    [[nodiscard]] SurfacePoint slide(const SurfacePoint& from, const glm::dvec3& step) const override;
    [[nodiscard]] bool isClear(const SurfacePoint& from, const glm::dvec3& to) const override;
    [[nodiscard]] double riseAhead(const SurfacePoint& from, const glm::dvec3& direction) const override;
    [[nodiscard]] std::optional<glm::dvec3> landingAhead(const SurfacePoint& from,
                                                         const glm::dvec3& direction) const override;
    [[nodiscard]] double tolerance() const override;

private:
    [[nodiscard]] glm::dvec2 planOf(const glm::dvec3& point) const
    {
        return glm::dvec2(point.x, point.z) * m_latticePerUnit;
    }

    [[nodiscard]] double groundAt(PolygonId polygon, const glm::dvec3& point) const;
    [[nodiscard]] bool isOnFloorOf(PolygonId polygon, const glm::dvec3& point) const;

    const NavMesh& m_mesh;
    const VoxelFrame& m_frame;
    double m_latticePerUnit;
};

} // namespace waywright
