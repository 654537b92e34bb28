#include "widgets/worlds/planet/structure_art.h"

#include "core/geometry/orientation.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/worlds/planet/globe_geometry.h"

namespace waywright {

namespace {

constexpr glm::vec4 roofTiles{0.70, 0.30, 0.22, 1};

/// The roof is part of the height, so that what is drawn is what blocks sight.
void drawBuilding(Overlay& overlay, const Structure& building, const Planet& planet)
{
    Obb walls = boxesOf(building, planet).front();
    const glm::dvec3 size = walls.halfSize * 2.0;
    const double rise = std::min(building.height * 0.38, std::min(size.x, size.z) * 0.55);
    walls.halfSize.y -= rise / 2;
    walls.centre -= walls.axes[1] * (rise / 2);
    const glm::vec4 color = rgba(building.color);
    overlay.solids.push_back(instanceOf(walls, color));
    const glm::dmat3 ridge =
        size.x >= size.z ? walls.axes : glm::dmat3(walls.axes[2], walls.axes[1], -walls.axes[0]);
    overlay.roofs.push_back(
        instanceOf(walls.centre + walls.axes[1] * walls.halfSize.y,
                   {std::max(size.x, size.z) * 1.06, rise, std::min(size.x, size.z) * 1.12}, ridge,
                   glm::mix(roofTiles, color * glm::vec4(0.6, 0.6, 0.6, 1), 0.35F)));
}

void drawTree(Overlay& overlay, const Structure& tree, const Planet& planet)
{
    // Its place turns it and shades it, so that a wood does not look stamped out.
    const glm::dvec2 place = tree.points.front();
    const double chance = glm::fract(place.x * 37.3 + place.y * 91.7);
    const glm::dvec3 foot = surfaceAt(planet, directionAt(place));
    const glm::vec4 shade(glm::vec3(static_cast<float>(0.85 + 0.3 * chance)), 1);
    overlay.trees.push_back(instanceOf(foot, {tree.width, tree.height, tree.width},
                                       axesOnGlobe(foot, chance * 360), rgba(tree.color) * shade));
}

void drawRoad(Overlay& overlay, const Structure& road, const Planet& planet)
{
    const double halfWidth = std::min(road.width / 2 / planet.seaLevel(), 0.5);
    const double lift = 1 + std::min(0.0003, 0.05 / planet.seaLevel());
    const auto paved = [&](const glm::dvec3& direction) { return surfaceAt(planet, direction) * lift; };
    // It is faint over water, where nobody can walk on it.
    const auto colorAt = [&](const glm::dvec3& point) {
        return rgba(road.color, planet.groundAt(point).elevation > 0 ? 1 : 0.3F);
    };
    for (std::size_t i = 0; i < road.points.size(); ++i) {
        const glm::dvec3 to = directionAt(road.points[i]);
        for (int heading = 0; heading < 360; heading += 45)
            overlay.faces.push_back({paved(to), paved(directionFrom(to, heading, halfWidth)),
                                     paved(directionFrom(to, heading + 45, halfWidth)), colorAt(to)});
        const glm::dvec3 from = directionAt(road.points[std::max<std::size_t>(i, 1) - 1]);
        if (glm::length(glm::cross(from, to)) < 1e-9)
            continue;
        const glm::dvec3 aside = glm::normalize(glm::cross(from, to)) * halfWidth;
        std::array last{paved(from + aside), paved(from - aside)};
        const std::vector<glm::dvec3> course = surfaceBetween(planet, from, to);
        for (std::size_t end = 1; end < course.size(); ++end) {
            const glm::dvec3 middle = glm::normalize(course[end]);
            const std::array next{paved(middle + aside), paved(middle - aside)};
            const glm::vec4 color = colorAt(course[end - 1] + course[end]);
            overlay.faces.insert(overlay.faces.end(),
                                 {{last[0], last[1], next[1], color}, {last[0], next[1], next[0], color}});
            last = next;
        }
    }
}

/// In radians.
double angleToLine(const Structure& line, const glm::dvec3& point)
{
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < line.points.size(); ++i) {
        const glm::dvec3 from = directionAt(line.points[std::max<std::size_t>(i, 1) - 1]);
        least = std::min(least, angleBetween(nearestOnArc(from, directionAt(line.points[i]), point), point));
    }
    return least;
}

/// A quick test, which spares working out the boxes of nearly all.
bool mayBeOnRay(const Structure& structure, const Ray& ray)
{
    if (structure.isLine())
        return true;
    const glm::dvec3 across = glm::cross(ray.direction, directionAt(structure.points.front()));
    return std::abs(glm::dot(ray.origin, across)) <=
           (structure.length + structure.width) * glm::length(across) + 1e-9;
}

} // namespace

std::shared_ptr<const std::vector<Structure>> structuresShown(const Document& document,
                                                              const RunController& runs)
{
    // While an edit is being replayed, the run is still that of the level as it was.
    if (runs.isCurrent())
        return runs.run()->state().scenery->structures;
    const std::shared_ptr<const Level>& level = document.shownLevel();
    return {level, &level->structures};
}

Overlay drawStructures(std::span<const Structure> structures, const Planet& planet)
{
    Overlay overlay;
    for (const Structure& structure : structures) {
        if (structure.points.empty())
            continue;
        switch (structure.kind) {
        case Structure::Kind::Building: drawBuilding(overlay, structure, planet); break;
        case Structure::Kind::Tree: drawTree(overlay, structure, planet); break;
        case Structure::Kind::Road: drawRoad(overlay, structure, planet); break;
        case Structure::Kind::Wall:
            for (const Obb& box : boxesOf(structure, planet))
                overlay.solids.push_back(instanceOf(box, rgba(structure.color)));
        }
    }
    return overlay;
}

void outlineStructure(Overlay& overlay, const Structure& structure, const Planet& planet, const QColor& color)
{
    if (structure.points.empty())
        return;
    if (!structure.isLine()) {
        const std::array corners = boxesOf(structure, planet).front().corners();
        for (const int bit : {1, 2, 4}) {
            for (const int from : {0, 3, 5, 6})
                overlay.lines.push_back({corners[from], corners[from ^ bit], rgba(color), 1.5F});
        }
        return;
    }
    const double top = structure.kind == Structure::Kind::Wall ? structure.height : 0;
    for (std::size_t i = 1; i < structure.points.size(); ++i) {
        std::vector<glm::dvec3> course =
            surfaceBetween(planet, directionAt(structure.points[i - 1]), directionAt(structure.points[i]));
        for (glm::dvec3& point : course)
            point += glm::normalize(point) * top;
        for (std::size_t end = 1; end < course.size(); ++end)
            overlay.lines.push_back({course[end - 1], course[end], rgba(color), 2});
    }
}

const Structure* pickStructure(std::span<const Structure> structures, const Planet& planet, const Ray& ray,
                               double slack)
{
    const auto toSurface = distanceToSurface(planet, ray);
    double nearest = toSurface.value_or(HUGE_VAL);
    const Structure* solid = nullptr;
    const Structure* road = nullptr;
    for (const Structure& structure : structures) {
        if (structure.points.empty() || !mayBeOnRay(structure, ray))
            continue;
        if (structure.isLine() && toSurface &&
            angleToLine(structure, ray.at(*toSurface)) * planet.seaLevel() < structure.width / 2 + slack)
            road = &structure;
        for (const Obb& box : boxesOf(structure, planet)) {
            if (const auto span = box.clip(ray); span && span->enter < nearest) {
                nearest = span->enter;
                solid = &structure;
            }
        }
    }
    return solid != nullptr ? solid : road;
}

} // namespace waywright
