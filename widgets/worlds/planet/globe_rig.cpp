#include "widgets/worlds/planet/globe_rig.h"

#include "core/geometry/orientation.h"
#include "widgets/worlds/planet/globe_geometry.h"

namespace waywright {

namespace {

/// In degrees from straight down.
constexpr double usualLean = 48;
constexpr double greatestLean = 84;

/// Distances, in radii of the sea, between which the camera leans over.
constexpr double edgeOfSpace = 1.8;
constexpr double nearGround = 0.3;

constexpr glm::dvec2 firstSight{20, 0};

} // namespace

double GlobeRig::nearness() const
{
    return glm::smoothstep(-std::log(edgeOfSpace), -std::log(nearGround),
                           -std::log(m_camera.distance / m_planet.seaLevel()));
}

double GlobeRig::halfView() const
{
    const double slope = m_camera.pixelSizeAt(m_camera.eye() + m_camera.forward()) *
                         std::min(m_camera.viewport.x, m_camera.viewport.y) / 2;
    return slope / std::hypot(1.0, slope);
}

std::optional<glm::dvec3> GlobeRig::pointOnBall(const glm::dvec2& pixel, double radius) const
{
    const Ray ray = m_camera.rayThrough(pixel);
    const auto distance = distanceToBall(ray, radius);
    if (!distance || glm::dot(ray.at(*distance), ray.direction) > -0.1 * radius)
        return std::nullopt;
    return ray.at(*distance);
}

void GlobeRig::carry(const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dmat3 turn = turnBetween(from, to);
    m_camera.target = turn * m_camera.target;
    // Made square again, or rounding would add up over a long session.
    const glm::dvec3 up = glm::normalize(m_camera.target);
    const glm::dvec3 back = glm::normalize(glm::cross(turn * m_camera.axes[0], up));
    m_camera.axes = {glm::cross(up, back), up, back};
}

void GlobeRig::setDistance(double distance)
{
    const double before = nearness();
    // The map draws in floats, whose steps would show from any closer to a very large planet.
    const double closest = std::max(std::min(4.0, m_planet.seaLevel() * 0.04), m_planet.seaLevel() * 1e-5);
    m_camera.distance =
        std::clamp(distance, closest, std::max(m_planet.highest(), m_planet.seaLevel()) * 3 / halfView());
    const double after = nearness();
    // Whatever lean the designer has chosen is kept in proportion, and is gone by the edge of space.
    double lean = 90 - m_camera.pitch;
    if (after < before)
        lean *= after / before;
    else if (m_camera.leansNearGround)
        lean += usualLean * (after - before);
    m_camera.pitch = 90 - std::min(lean, greatestLean);
}

void GlobeRig::standOver(const glm::dvec3& direction, double distance)
{
    m_camera.axes = axesOnGlobe(direction);
    m_camera.target = surfaceAt(m_planet, direction);
    m_camera.yaw = 0;
    setDistance(distance);
    m_camera.pitch = 90 - (m_camera.leansNearGround ? usualLean * nearness() : 0);
    keepClear();
}

double GlobeRig::hiddenRadius() const
{
    // The middles of flat faces sag below their corners, by about 5 radii over the number of faces.
    return m_planet.seaLevel() * std::max(1 - 6.0 / m_planet.globe().faceCount(), 0.3);
}

void GlobeRig::followTerrain()
{
    // New land may be of another size altogether.
    if (std::abs(std::log(hiddenRadius() / m_camera.globeRadius)) > 0.25)
        frameLevel();
    keepClear();
}

void GlobeRig::keepClear()
{
    m_camera.globeRadius = hiddenRadius();
    // The gap is wider than the near plane is far, so that the ground is not cut open either.
    const auto shortfall = [this] {
        return glm::length(surfaceAt(m_planet, m_camera.eye())) + m_camera.distance / 12 -
               glm::length(m_camera.eye());
    };
    while (shortfall() > 0 && m_camera.pitch < 90)
        m_camera.pitch = std::min(m_camera.pitch + 0.25, 90.0);
    if (shortfall() > 0)
        m_camera.target = surfaceAt(m_planet, m_camera.target);
}

// A pan keeps its height, so that the view does not bob over hills. This slides the target along the line of
// sight to where the ground now is.
void GlobeRig::takeHold()
{
    const Ray sight{m_camera.eye(), m_camera.forward()};
    const auto distance = distanceToSurface(m_planet, sight);
    if (!distance || *distance < m_camera.distance / 10)
        return;
    const glm::dvec3 ground = sight.at(*distance);
    carry(m_camera.target, ground);
    m_camera.target = ground;
    m_camera.distance = *distance;
    m_camera.pitch = 90 - glm::degrees(angleBetween(ground, -sight.direction));
}

void GlobeRig::orbit(const Pull& pull)
{
    // From space, to orbit is to go round the planet.
    if (nearness() == 0) {
        pan(pull);
        return;
    }
    m_camera.orbit(pull.to - pull.from);
    m_camera.pitch = std::max(m_camera.pitch, 90 - greatestLean);
    keepClear();
}

void GlobeRig::pan(const Pull& pull)
{
    const double radius = std::clamp(glm::length(pull.grabbed), m_planet.lowest() / 2,
                                     std::max(m_planet.highest(), m_planet.seaLevel()));
    const auto held = pointOnBall(pull.from, radius);
    if (const auto pointed = pointOnBall(pull.to, radius); held && pointed) {
        carry(*pointed, *held);
    } else {
        const glm::dvec2 travel = (pull.to - pull.from) * m_camera.pixelSizeAt(m_camera.target);
        const glm::dvec3 ahead = glm::cross(m_camera.axes[1], m_camera.right());
        carry(m_camera.target, m_camera.target - m_camera.right() * travel.x + ahead * travel.y);
    }
    keepClear();
}

void GlobeRig::zoom(double factor, const glm::dvec3& anchor)
{
    const auto pixel = m_camera.pixelOf(anchor);
    const bool isOnSurface = glm::distance(anchor, surfaceAt(m_planet, anchor)) < m_camera.distance / 20;
    const double before = m_camera.distance;
    setDistance(before * factor);
    if (pixel && isOnSurface) {
        const double height = glm::mix(glm::length(anchor), glm::length(m_camera.target),
                                       std::min(m_camera.distance / before, 1.0));
        m_camera.target = m_camera.axes[1] * height;
        keepClear();
        if (const auto pointed = pointOnBall(*pixel, glm::length(anchor)))
            carry(*pointed, anchor);
    }
    keepClear();
}

void GlobeRig::fly(const glm::dvec3& way, double seconds)
{
    const glm::dvec3 ahead = glm::cross(m_camera.axes[1], m_camera.right());
    const double stride = std::min(m_camera.distance * 0.6, m_planet.seaLevel()) * seconds;
    carry(m_camera.target, m_camera.target + (m_camera.right() * way.x + ahead * way.z) * stride);
    m_camera.target =
        glm::mix(m_camera.target, surfaceAt(m_planet, m_camera.target), std::min(seconds * 2, 1.0));
    setDistance(m_camera.distance * std::exp(way.y * seconds));
    keepClear();
}

void GlobeRig::lookAt(const glm::dvec3& point)
{
    carry(m_camera.target, point);
    m_camera.target = m_camera.axes[1] * std::max(glm::length(point), m_planet.seaLevel());
    keepClear();
}

void GlobeRig::lookFrom(Viewpoint viewpoint)
{
    const glm::dvec3 here = m_camera.globeRadius > 0 ? m_camera.target : directionAt(firstSight);
    const std::array directions{here, here, directionAt({0, 0}), directionAt({0, 90})};
    m_camera.leansNearGround = viewpoint != Viewpoint::Top;
    standOver(directions[static_cast<std::size_t>(viewpoint)], m_camera.distance);
}

void GlobeRig::frame(const CellBox& box)
{
    const Aabb space = Aabb::of(box);
    const glm::dvec3 middle = glm::length(space.centre()) > 1e-6 ? space.centre() : m_camera.target;
    const double reach = glm::distance(space.min, space.max) / 2;
    standOver(middle, std::min(reach, m_planet.highest() * 0.75) / halfView());
}

void GlobeRig::frameLevel()
{
    const double radius = std::max(m_planet.highest(), m_planet.seaLevel());
    standOver(m_camera.axes[1], radius * 1.02 / halfView() - m_planet.seaLevel());
}

} // namespace waywright
