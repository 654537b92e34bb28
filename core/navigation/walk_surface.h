#pragma once

#include "core/navigation/intervals/mesh_ids.h"

#include <glm/vec3.hpp>

#include <optional>

namespace waywright {

/// A point on the ground, and the polygon of a `WalkSurface` that holds it.
struct SurfacePoint {
    glm::dvec3 point{0};
    PolygonId polygon = noPolygon;
};

/// The ground on which one agent's middle can move freely, off any path. Any number of threads may share it.
class WalkSurface {
public:
    virtual ~WalkSurface() = default;

    /// Nothing unless the agent can stand just there. The polygon that is given is only a guess.
    [[nodiscard]] virtual std::optional<SurfacePoint> locate(const SurfacePoint& guess) const = 0;

    /// Moves a point out from a wall that is within the agent's radius.
    [[nodiscard]] virtual std::optional<SurfacePoint> nearestTo(const glm::dvec3& point) const = 0;

    /// As near to the end of a short step as walls allow, and no farther away than the step is long.
    [[nodiscard]] virtual SurfacePoint slide(const SurfacePoint& from, const glm::dvec3& step) const = 0;

    /// Whether the agent can walk straight to a point on the ground.
    [[nodiscard]] virtual bool isClear(const SurfacePoint& from, const glm::dvec3& to) const = 0;

    /// How far the ground steps up just ahead.
    [[nodiscard]] virtual double riseAhead(const SurfacePoint& /*from*/,
                                           const glm::dvec3& /*direction*/) const
    {
        return 0;
    }

    /// Where one lands who stands at a ledge and walks on over it.
    [[nodiscard]] virtual std::optional<glm::dvec3> landingAhead(const SurfacePoint& /*from*/,
                                                                 const glm::dvec3& /*direction*/) const
    {
        return std::nullopt;
    }

    /// Points that are this near to each other are one, as far as the surface can tell.
    [[nodiscard]] virtual double tolerance() const = 0;
};

} // namespace waywright
