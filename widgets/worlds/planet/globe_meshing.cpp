#include "widgets/worlds/planet/globe_meshing.h"

#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/land_mesh.h"
#include "widgets/worlds/planet/globe_geometry.h"

#include <numeric>

namespace waywright {

namespace {

Bytes4 packedDirection(const glm::dvec3& direction)
{
    return {glm::normalize(direction) * 127.5 + 127.9, 0};
}

std::vector<glm::dvec3> normalsOf(const Globe& globe)
{
    std::vector<glm::dvec3> normals(globe.vertices().size(), glm::dvec3(0));
    for (Globe::Index edge = 0; edge < globe.corners().size(); edge += 3) {
        const glm::dvec3 normal = glm::cross(globe.startOf(edge + 1) - globe.startOf(edge),
                                             globe.startOf(edge + 2) - globe.startOf(edge));
        for (const Globe::Index vertex : globe.corners().subspan(edge, 3))
            normals[vertex] += normal;
    }
    return normals;
}

/// `lone` is the edge from the one vertex that is on its side of the shore.
void addCutFace(GlobeMesh& mesh, const Planet& planet, Globe::Index lone)
{
    const Globe& globe = planet.globe();
    const auto addShoreBetween = [&](Globe::Index wet, Globe::Index dry) {
        // In one order, so that the faces on both sides of an edge get the very same point.
        if (mesh.vertices[wet].height > 0)
            std::swap(wet, dry);
        const double depth = mesh.vertices[wet].height;
        const glm::dvec3 point = glm::mix(globe.vertices()[wet], globe.vertices()[dry],
                                          depth / (depth - mesh.vertices[dry].height));
        mesh.vertices.push_back({point, 0, packedDirection(point), mesh.vertices[dry].tint});
        return static_cast<Globe::Index>(mesh.vertices.size() - 1);
    };
    const Globe::Index a = globe.vertexOf(lone);
    const Globe::Index b = globe.vertexOf(Globe::next(lone));
    const Globe::Index c = globe.vertexOf(Globe::next(Globe::next(lone)));
    const Globe::Index ab = addShoreBetween(a, b);
    const Globe::Index ac = addShoreBetween(a, c);
    mesh.corners.insert(mesh.corners.end(), {a, ab, ac, ab, b, c, ab, c, ac});
}

/// Steps of the golden ratio never repeat. They leave out the blues, which would look like sea.
Bytes4 tintOfRank(std::size_t rank)
{
    // The largest is pink, as green or yellow would pass for terrain.
    const double hue = 1.42 - 0.66 * std::fmod(0.8 + static_cast<double>(rank) * 0.618034, 1.0);
    const QColor color = QColor::fromHsvF(static_cast<float>(std::fmod(hue, 1.0)),
                                          rank % 2 == 0 ? 0.5F : 0.68F, rank % 3 == 0 ? 0.68F : 0.92F);
    return {color.red(), color.green(), color.blue(), 255};
}

/// Leaves out the points that are within `slack` radians of the line between those that it keeps.
std::vector<glm::dvec3> thinned(const std::vector<glm::dvec3>& line, double slack)
{
    constexpr std::size_t mostSkipped = 12;
    std::vector<glm::dvec3> kept{line.front()};
    std::size_t last = 0;
    for (std::size_t end = 2; end < line.size(); ++end) {
        const auto strays = [&](const glm::dvec3& point) {
            return glm::distance(nearestOnArc(line[last], line[end], point), point) > slack;
        };
        if (end - last > mostSkipped ||
            std::ranges::any_of(std::span(line).subspan(last + 1, end - last - 1), strays))
            kept.push_back(line[last = end - 1]);
    }
    kept.push_back(line.back());
    return kept;
}

} // namespace

GlobeMesh meshOfGlobe(const Planet& planet, std::span<const Bytes4> tints)
{
    const Globe& globe = planet.globe();
    const double sea = planet.seaLevel();
    // Within these limits the colours of the rest stay as they are while a hill is raised.
    // The hills of a planet the size of a real one are a far smaller share of it.
    const double relief = std::clamp(planet.highest() - sea, std::min(0.06 * sea, 600.0), 0.25 * sea);
    const std::vector<glm::dvec3> normals = normalsOf(globe);
    GlobeMesh mesh;
    mesh.vertices.reserve(normals.size() * 2);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const glm::dvec3& point = globe.vertices()[i];
        const double elevation = glm::length(point) - sea;
        mesh.vertices.push_back(
            {elevation > 0 ? point : glm::normalize(point) * sea, static_cast<float>(elevation / relief),
             packedDirection(elevation > 0 ? normals[i] : point), i < tints.size() ? tints[i] : Bytes4(0)});
    }
    mesh.corners.reserve(globe.corners().size() * 3 / 2);
    for (Globe::Index edge = 0; edge < globe.corners().size(); edge += 3) {
        const auto isDry = [&](Globe::Index corner) {
            return mesh.vertices[globe.vertexOf(edge + corner)].height > 0;
        };
        if (isDry(0) == isDry(1) && isDry(1) == isDry(2))
            mesh.corners.insert(mesh.corners.end(),
                                {globe.vertexOf(edge), globe.vertexOf(edge + 1), globe.vertexOf(edge + 2)});
        else if (isDry(0) == isDry(1))
            addCutFace(mesh, planet, edge + 2);
        else
            addCutFace(mesh, planet, isDry(0) == isDry(2) ? edge + 1 : edge);
    }
    return mesh;
}

std::vector<Bytes4> tintsOfLandMasses(const LandMesh& land)
{
    std::vector<std::optional<std::size_t>> masses;
    std::vector<int> sizes(land.graph().islandStarts.size());
    for (const glm::dvec3& vertex : land.planet().globe().vertices()) {
        const auto mass =
            glm::length(vertex) > land.planet().seaLevel() ? land.landMassAt(vertex) : std::nullopt;
        if (masses.emplace_back(mass))
            ++sizes[*mass];
    }
    // Colours go by size, so that an edit leaves the continents theirs.
    std::vector<std::size_t> largestFirst(sizes.size());
    std::iota(largestFirst.begin(), largestFirst.end(), 0);
    std::ranges::stable_sort(largestFirst, std::greater(), [&](std::size_t mass) { return sizes[mass]; });
    std::vector<Bytes4> colors(sizes.size());
    for (std::size_t rank = 0; rank < colors.size(); ++rank)
        colors[largestFirst[rank]] = tintOfRank(rank);

    std::vector<Bytes4> tints;
    tints.reserve(masses.size());
    for (const auto& mass : masses)
        tints.push_back(mass ? colors[*mass] : Bytes4(0));
    return tints;
}

Overlay drawShores(const LandMesh& land)
{
    const Planet& planet = land.planet();
    const auto& sides = land.graph().sides;
    const double slack = std::min(3e-4, 0.03 / planet.seaLevel());
    Overlay overlay;
    std::vector<bool> isDrawn(sides.size());
    for (EdgeId first = 0; first < sides.size(); ++first) {
        if (sides[first].twin != noEdge || isDrawn[first])
            continue;
        std::vector<glm::dvec3> loop{glm::normalize(glm::dvec3(sides[first].from))};
        for (EdgeId wall = first; !isDrawn[wall];) {
            isDrawn[wall] = true;
            wall = sides[wall].next;
            loop.push_back(glm::normalize(glm::dvec3(sides[wall].from)));
            while (sides[wall].twin != noEdge)
                wall = sides[sides[wall].twin].next;
        }
        loop = thinned(loop, slack);
        for (std::size_t i = 1; i < loop.size(); ++i) {
            std::vector<glm::dvec3> course = surfaceBetween(planet, loop[i - 1], loop[i]);
            // Most stretches are too short for the ground to bend much under them.
            if (angleBetween(loop[i - 1], loop[i]) < 0.01)
                course = {course.front(), course.back()};
            for (std::size_t end = 1; end < course.size(); ++end)
                overlay.lines.push_back({course[end - 1], course[end], rgba(shoreColor), 1.3F});
        }
    }
    return overlay;
}

} // namespace waywright
