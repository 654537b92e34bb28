#pragma once

#include "core/geometry/ray.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <vector>

namespace waywright {

/// Looks at `target` from `distance` away. Pixels are the window's, from its top left.
struct Camera {
    glm::dvec3 target{0};
    double distance = 60;
    double yaw = 20;   ///< Degrees round the target; at 0 it looks along -Z.
    double pitch = 46; ///< Degrees above the horizon.
    bool isOrthographic = false;
    glm::dvec2 viewport{1};
    glm::dmat3 axes{
        1}; ///< The x, y and z that yaw and pitch are measured in. Over a globe, y is up at the target.
    double globeRadius = 0;      ///< Of a ball round the origin that hides what is behind it.
    bool leansNearGround = true; ///< Over a globe. Or else zooming leaves it looking straight down.

    [[nodiscard]] glm::dvec3 forward() const;
    [[nodiscard]] glm::dvec3 right() const;
    [[nodiscard]] glm::dvec3 up() const;
    [[nodiscard]] glm::dvec3 eye() const;
    [[nodiscard]] glm::dmat4 projection() const;

    /// The world length that one pixel covers at a point.
    [[nodiscard]] double pixelSizeAt(const glm::dvec3& point) const;
    [[nodiscard]] Ray rayThrough(const glm::dvec2& pixel) const;

    /// Nothing for a point behind the camera, or beyond the horizon.
    [[nodiscard]] std::optional<glm::dvec2> pixelOf(const glm::dvec3& point) const;

    /// Whether a point is in view, and farther from each edge than this share of the view.
    [[nodiscard]] bool shows(const glm::dvec3& point, double margin = 0) const;

    /// The same view of a world that is `factor` times as large.
    [[nodiscard]] Camera scaled(double factor) const
    {
        Camera camera = *this;
        camera.target *= factor;
        camera.distance *= factor;
        return camera;
    }

    void orbit(const glm::dvec2& pixels);

    /// Moves so that `grabbed` follows the mouse.
    void pan(const glm::dvec2& pixels, const glm::dvec3& grabbed);

    /// Scales the distance by `factor`; `anchor` stays on its pixel.
    void zoom(double factor, const glm::dvec3& anchor);

    /// Keeps the direction, and comes as close as shows all the boxes.
    void frame(const std::vector<CellBox>& boxes);
};

} // namespace waywright
