#include "core/worlds/planet/land_steps.h"

#include "core/geometry/trigonometry.h"

#include <numbers>

namespace waywright {

const LandMesh& landOf(const Navigator& navigator)
{
    return *dynamic_cast<const PlanetNavigator&>(navigator).mesh();
}

glm::dvec3 directionAfter(const glm::dvec3& point, const glm::dvec3& step)
{
    // Short of a half turn, so that the shorter arc is always the one that was meant.
    constexpr double widestAngle = 3;
    const double length = glm::length(step);
    if (!(length > 0 && std::isfinite(length)))
        return glm::normalize(point);
    const double angle = std::min(length / glm::length(point), widestAngle);
    return glm::normalize(point) * cosineOf(angle) + step / length * sineOf(angle);
}

glm::dvec3 stepOfSpiral(const glm::dvec3& point, int index, double spacing)
{
    constexpr double goldenDegrees = 360 * (2 - std::numbers::phi);
    return axesOnGlobe(point, index * goldenDegrees)[0] * (spacing * std::sqrt(index / std::numbers::pi));
}

std::optional<LandMesh::Place> slideOver(const LandMesh& land, const glm::dvec3& point,
                                         const glm::dvec3& step)
{
    constexpr double degreesApart = 16;
    constexpr int turnsEachWay = 4;
    constexpr int halvings = 4;
    const auto from = land.place(point);
    if (!from)
        return std::nullopt;
    const glm::dvec3 left = glm::cross(glm::normalize(point), step);
    const auto endOf = [&](double degrees) {
        const double angle = glm::radians(degrees);
        const auto end =
            land.placeExactly(directionAfter(point, step * cosineOf(angle) + left * sineOf(angle)));
        return end && land.isClear(*from, *end) ? end : std::nullopt;
    };
    if (const auto straight = endOf(0))
        return straight;
    for (int turn = 1; turn <= turnsEachWay; ++turn) {
        for (double gap : {-degreesApart, degreesApart}) {
            double degrees = turn * gap;
            auto end = endOf(degrees);
            if (!end)
                continue;
            // Or it would zigzag along a wall.
            for (int i = 0; i < halvings; ++i) {
                gap /= 2;
                if (const auto straighter = endOf(degrees - gap)) {
                    end = straighter;
                    degrees -= gap;
                }
            }
            return end;
        }
    }
    return std::nullopt;
}

std::vector<glm::dvec3> groundBetween(const Planet& planet, const glm::dvec3& from, const glm::dvec3& to)
{
    std::vector<Planet::Ground> line{planet.groundAt(from)};
    planet.drapeArc(from, to, line);
    std::vector<glm::dvec3> points(line.size());
    std::ranges::transform(line, points.begin(), &Planet::Ground::point);
    return points;
}

} // namespace waywright
