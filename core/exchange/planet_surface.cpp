#include "core/exchange/planet_surface.h"

#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/planet.h"

#include <glm/geometric.hpp>

namespace waywright {

namespace {

/// The ground at each edge that the arc crosses, and at its ends, but for points too near to make a face
/// between.
std::vector<glm::dvec3> groundAlong(const Planet& planet, const glm::dvec3& from, const glm::dvec3& to)
{
    constexpr double nearest = 1e-6;
    std::vector<Planet::Ground> line{planet.groundAt(from)};
    planet.drapeArc(from, to, line);
    std::vector<glm::dvec3> points;
    for (const Planet::Ground& ground : line) {
        if (points.empty() || angleBetween(points.back(), ground.point) > nearest)
            points.push_back(ground.point);
    }
    return points;
}

} // namespace

std::array<std::vector<SurfaceMesh::Face>, 2> landAndSeaBedOf(const Planet& planet, const glm::dmat3& toFile)
{
    const Globe& globe = planet.globe();
    std::array<std::vector<SurfaceMesh::Face>, 2> faces;
    for (Globe::Index edge = 0; edge < 3 * globe.faceCount(); edge += 3) {
        const std::array corners{globe.startOf(edge), globe.startOf(edge + 1), globe.startOf(edge + 2)};
        const double height =
            (glm::length(corners[0]) + glm::length(corners[1]) + glm::length(corners[2])) / 3;
        faces[height > planet.seaLevel() ? 0 : 1].push_back(triangleThrough(corners, toFile));
    }
    return faces;
}

std::vector<SurfaceMesh::Face> ribbonOf(const Structure& road, const Planet& planet, const glm::dmat3& toFile)
{
    const double halfWidth = std::min(road.width / 2 / planet.seaLevel(), 0.5);
    std::vector<SurfaceMesh::Face> faces;
    for (std::size_t end = 1; end < road.points.size(); ++end) {
        const auto middle =
            groundAlong(planet, directionAt(road.points[end - 1]), directionAt(road.points[end]));
        if (middle.size() < 2)
            continue;
        const glm::dvec3 left = glm::normalize(glm::cross(middle[0], middle[1])) * halfWidth;
        // Neither side sinks below the middle, or a ridge would show through.
        const auto beside = [&](const glm::dvec3& point, const glm::dvec3& side) {
            const glm::dvec3 up = glm::normalize(glm::normalize(point) + side);
            return up * std::max(glm::length(planet.groundAt(up).point), glm::length(point)) *
                   (1 + halfWidth / 10);
        };
        std::array last{beside(middle[0], left), beside(middle[0], -left)};
        for (std::size_t i = 1; i < middle.size(); ++i) {
            const std::array next{beside(middle[i], left), beside(middle[i], -left)};
            faces.push_back(triangleThrough({last[0], last[1], next[1]}, toFile));
            faces.push_back(triangleThrough({last[0], next[1], next[0]}, toFile));
            last = next;
        }
    }
    return faces;
}

} // namespace waywright
