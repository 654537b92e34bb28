#include "widgets/map/scene/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace waywright {
namespace {

/// The tangent of half the vertical field of view.
constexpr double lensSlope = 0.32;
constexpr double nearestDistance = 2;
constexpr double farthestDistance = 200000;

/// An orthographic eye stands this much farther back, so that nothing near the target is cut off.
constexpr double orthographicSetback = 2000;

} // namespace

glm::dvec3 Camera::forward() const
{
    const double level = std::cos(glm::radians(pitch));
    return axes * -glm::dvec3(std::sin(glm::radians(yaw)) * level, std::sin(glm::radians(pitch)),
                              std::cos(glm::radians(yaw)) * level);
}

glm::dvec3 Camera::right() const
{
    return axes * glm::dvec3(std::cos(glm::radians(yaw)), 0, -std::sin(glm::radians(yaw)));
}

glm::dvec3 Camera::up() const
{
    return glm::cross(right(), forward());
}

glm::dvec3 Camera::eye() const
{
    return target - forward() * (distance + (isOrthographic ? orthographicSetback : 0));
}

glm::dmat4 Camera::projection() const
{
    const glm::dvec2 slope(lensSlope * viewport.x / viewport.y, lensSlope);
    if (isOrthographic) {
        const glm::dvec2 half = slope * distance;
        return glm::ortho(-half.x, half.x, -half.y, half.y, 0.0, 2 * (distance + orthographicSetback));
    }
    const double nearPlane = globeRadius > 0 ? distance / 40 : std::max(0.2, distance / 30);
    const double farPlane = globeRadius > 0 ? glm::length(eye()) + 4 * globeRadius : distance * 20 + 3000;
    const glm::dvec2 half = slope * nearPlane;
    return glm::frustum(-half.x, half.x, -half.y, half.y, nearPlane, farPlane);
}

double Camera::pixelSizeAt(const glm::dvec3& point) const
{
    return (isOrthographic ? distance : glm::dot(point - eye(), forward())) * 2 * lensSlope / viewport.y;
}

Ray Camera::rayThrough(const glm::dvec2& pixel) const
{
    const glm::dvec2 offset = (pixel - viewport / 2.0) * pixelSizeAt(target);
    const glm::dvec3 aside = right() * offset.x - up() * offset.y;
    return isOrthographic ? Ray{eye() + aside, forward()}
                          : Ray{eye(), glm::normalize(forward() * distance + aside)};
}

std::optional<glm::dvec2> Camera::pixelOf(const glm::dvec3& point) const
{
    const double size = pixelSizeAt(point);
    const Ray sight{eye(), point - eye()};
    const double nearest =
        -glm::dot(sight.origin, sight.direction) / glm::dot(sight.direction, sight.direction);
    if (size <= 1e-6 || (nearest > 0 && nearest < 1 && glm::length(sight.at(nearest)) < globeRadius))
        return std::nullopt;
    return viewport / 2.0 +
           glm::dvec2(glm::dot(point - target, right()), -glm::dot(point - target, up())) / size;
}

bool Camera::shows(const glm::dvec3& point, double margin) const
{
    const auto pixel = pixelOf(point);
    return pixel && glm::all(glm::lessThanEqual(glm::abs(*pixel / viewport - 0.5), glm::dvec2(0.5 - margin)));
}

void Camera::orbit(const glm::dvec2& pixels)
{
    constexpr double degreesAPixel = 0.3;
    yaw -= pixels.x * degreesAPixel;
    pitch = std::clamp(pitch + pixels.y * degreesAPixel, -89.0, 90.0);
    isOrthographic = false;
}

void Camera::pan(const glm::dvec2& pixels, const glm::dvec3& grabbed)
{
    target -= (right() * pixels.x - up() * pixels.y) * pixelSizeAt(grabbed);
}

void Camera::zoom(double factor, const glm::dvec3& anchor)
{
    // Sliding the target to the anchor's depth changes nothing on screen, and makes orbits turn about what is
    // near.
    if (const double depth = glm::dot(anchor - eye(), forward());
        !isOrthographic && depth > nearestDistance) {
        target = eye() + forward() * depth;
        distance = depth;
    }
    factor = std::clamp(distance * factor, nearestDistance, farthestDistance) / distance;
    target = anchor + (target - anchor) * factor;
    distance *= factor;
}

void Camera::frame(const std::vector<CellBox>& boxes)
{
    constexpr double margin = 1.06;
    const glm::dvec2 slope = glm::dvec2(lensSlope * viewport.x / viewport.y, lensSlope) / margin;
    const glm::dmat3 view(right(), up(), forward());

    // Each side of the view slides in until it touches a corner. Where opposite sides meet is the eye.
    glm::dvec2 low(std::numeric_limits<double>::max());
    glm::dvec2 high = -low;
    CellBox all;
    for (const CellBox& box : boxes) {
        all = all.united(box);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 seen =
                glm::dvec3(glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4))) * view;
            const glm::dvec2 spread = isOrthographic ? glm::dvec2(0) : slope * seen.z;
            low = glm::min(low, glm::dvec2(seen) + spread);
            high = glm::max(high, glm::dvec2(seen) - spread);
        }
    }
    const glm::dvec2 setback = (high - low) / (2.0 * slope);
    const double depth = glm::dot(glm::dvec3(all.min + all.max) / 2.0, forward());
    distance = std::max(std::max(setback.x, setback.y) + (isOrthographic ? 0 : depth), nearestDistance);
    target = view * glm::dvec3((low + high) / 2.0, depth);
}

} // namespace waywright
