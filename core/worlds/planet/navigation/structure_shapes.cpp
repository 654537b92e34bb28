#include "core/worlds/planet/navigation/structure_shapes.h"

#include "core/geometry/heading.h"
#include "core/geometry/orientation.h"
#include "core/geometry/trigonometry.h"
#include "core/worlds/planet/navigation/planet.h"

#include <numbers>

namespace waywright {

namespace {

/// Of a tree or a wall, in radians: a shape must fit on a hemisphere.
constexpr double widestBand = 1.2;

/// A longer band would bulge in the middle.
constexpr double longestBand = 0.2;

using Stretches = std::vector<std::pair<glm::dvec3, glm::dvec3>>;

/// Cuts an arc to at most `longest` radians.
void addStretches(const glm::dvec3& from, const glm::dvec3& to, double longest, Stretches& stretches)
{
    const int count = std::max(1, static_cast<int>(std::ceil(angleBetween(from, to) / longest)));
    for (int part = 0; part < count; ++part)
        stretches.emplace_back(alongArc(from, to, static_cast<double>(part) / count),
                               alongArc(from, to, static_cast<double>(part + 1) / count));
}

/// A single point makes one of no length.
Stretches stretchesOf(const Structure& line, double longest)
{
    Stretches stretches;
    for (std::size_t i = line.points.size() > 1 ? 1 : 0; i < line.points.size(); ++i)
        addStretches(directionAt(line.points[std::max<std::size_t>(i, 1) - 1]), directionAt(line.points[i]),
                     longest, stretches);
    return stretches;
}

/// One shape, which has fewer corners for a path to turn at than a band along each side would leave.
Patch withRoundCorners(const Patch& corners, double clearance)
{
    constexpr int pointsOfACorner = 4;
    Patch round;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec3 corner = glm::normalize(corners[i]);
        const glm::dvec3 outward =
            glm::normalize(glm::cross(corner, corners[(i + corners.size() - 1) % corners.size()]));
        const double step =
            angleBetween(outward, glm::cross(corners[(i + 1) % corners.size()], corner)) / pointsOfACorner;
        const double reach = tangentOf(clearance) / cosineOf(step / 2);
        for (int point = 0; point < pointsOfACorner; ++point) {
            const double angle = (point + 0.5) * step;
            round.push_back(
                corner + reach * (outward * cosineOf(angle) + glm::cross(corner, outward) * sineOf(angle)));
        }
    }
    return round;
}

/// It reaches below the lowest of `feet`, so that no slope shows a gap.
Obb uprightBox(const glm::dmat3& axes, const glm::dvec3& size, const Patch& feet, const Planet& planet)
{
    const double ground = glm::length(planet.groundAt(axes[1]).point);
    double bottom = ground;
    for (const glm::dvec3& foot : feet)
        bottom = std::min(bottom, glm::dot(planet.groundAt(foot).point, axes[1]));
    const double top = ground + std::max(-planet.groundAt(axes[1]).elevation, 0.0) + size.y;
    const double spread = ground / planet.seaLevel();
    return {axes[1] * (bottom + top) / 2.0, glm::dvec3(size.x * spread, top - bottom, size.z * spread) / 2.0,
            axes};
}

} // namespace

Patch bandRound(const glm::dvec3& from, const glm::dvec3& to, double clearance)
{
    constexpr int cornersOfAnEnd = 8;
    constexpr double step = std::numbers::pi / cornersOfAnEnd;
    const double reach = tangentOf(clearance) / cosineOf(step / 2);
    // An arc of no length, such as a shore at a vertex that is just at sea level, can face any way.
    const glm::dvec3 toward = angleBetween(from, to) > 1e-9
                                  ? to
                                  : glm::cross(from, glm::dvec3(1, std::numbers::e, std::numbers::pi));
    glm::dvec3 left = glm::normalize(glm::cross(from, toward));
    Patch band;
    for (const glm::dvec3& end : {glm::normalize(to), glm::normalize(from)}) {
        for (int corner = 0; corner < cornersOfAnEnd; ++corner) {
            const double angle = (corner + 0.5) * step;
            band.push_back(end + reach * (glm::cross(left, end) * sineOf(angle) - left * cosineOf(angle)));
        }
        left = -left;
    }
    return band;
}

Patch cornersOf(const Structure& building, double seaLevel)
{
    const glm::dmat3 axes = axesOnGlobe(directionAt(building.points.front()), building.facing);
    const glm::dvec3 ahead = axes[0] * std::min(building.length / 2 / seaLevel, 1.0);
    const glm::dvec3 right = axes[2] * std::min(building.width / 2 / seaLevel, 1.0);
    return {axes[1] + ahead + right, axes[1] + ahead - right, axes[1] - ahead - right,
            axes[1] - ahead + right};
}

std::vector<Patch> footprintOf(const Structure& structure, double seaLevel, double clearance)
{
    if (structure.kind == Structure::Kind::Road || structure.points.empty())
        return {};
    std::vector<Patch> patches;
    Stretches stretches;
    if (structure.kind == Structure::Kind::Building) {
        const Patch corners = cornersOf(structure, seaLevel);
        if (clearance == 0)
            return {corners};
        if (std::max(structure.length, structure.width) <= longestBand * seaLevel)
            return {withRoundCorners(corners, clearance)};
        patches.push_back(corners);
        for (std::size_t i = 0; i < corners.size(); ++i)
            addStretches(corners[i], corners[(i + 1) % corners.size()], longestBand, stretches);
    } else {
        stretches = stretchesOf(structure, longestBand);
        clearance += structure.width / 2 / seaLevel;
    }
    for (const auto& [from, to] : stretches)
        patches.push_back(bandRound(from, to, std::min(clearance, widestBand)));
    return patches;
}

std::vector<Obb> boxesOf(const Structure& structure, const Planet& planet)
{
    // Short, to follow the ground, but not so many on a large planet that drawing them is slow.
    const double longestBox = std::clamp(2 / planet.seaLevel(), 0.001, 0.02);
    if (structure.kind == Structure::Kind::Road)
        return {};
    if (!structure.isLine()) {
        Structure square = structure;
        if (structure.kind == Structure::Kind::Tree)
            square.length = square.width = structure.width / std::numbers::sqrt2;
        return {uprightBox(axesOnGlobe(directionAt(square.points.front()), square.facing),
                           {square.length, square.height, square.width}, cornersOf(square, planet.seaLevel()),
                           planet)};
    }
    std::vector<Obb> boxes;
    for (const auto& [from, to] : stretchesOf(structure, longestBox)) {
        const glm::dvec3 middle = from + to;
        const double facing = headingOf((to - from) * axesOnGlobe(middle));
        const double length = angleBetween(from, to) * planet.seaLevel() + structure.width / 2;
        boxes.push_back(uprightBox(axesOnGlobe(middle, facing), {length, structure.height, structure.width},
                                   {from, to}, planet));
    }
    return boxes;
}

} // namespace waywright
