#pragma once

#include "core/navigation/walk_surface.h"
#include "core/worlds/planet/navigation/land_mesh.h"

namespace waywright {

/// A planet's land, for bodies that leave their paths.
class LandSurface final : public WalkSurface {
public:
    explicit LandSurface(std::shared_ptr<const LandMesh> mesh) : m_mesh(std::move(mesh)) {}

    [[nodiscard]] std::optional<SurfacePoint> locate(const SurfacePoint& guess) const override;
    [[nodiscard]] std::optional<SurfacePoint> nearestTo(const glm::dvec3& point) const override;
    [[nodiscard]] SurfacePoint slide(const SurfacePoint& from, const glm::dvec3& step) const override;
    [[nodiscard]] bool isClear(const SurfacePoint& from, const glm::dvec3& to) const override;
    [[nodiscard]] double tolerance() const override;

private:
    std::shared_ptr<const LandMesh> m_mesh;
};

} // namespace waywright
