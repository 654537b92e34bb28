#include "widgets/worlds/planet/globe_meshing.h"

#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/land_mesh.h"
#include "widgets/worlds/planet/globe_geometry.h"

#include <numeric>
#include <unordered_map>

namespace waywright {

namespace {

Bytes4 packedDirection(const glm::dvec3& direction)
{
    return {glm::normalize(direction) * 127.5 + 127.9, 0};
}

/// At the start of an edge.
glm::dvec3 vertexNormalOf(const Globe& globe, Globe::Index first)
{
    glm::dvec3 normal(0);
    Globe::Index edge = first;
    do {
        normal += glm::cross(globe.startOf(Globe::next(edge)) - globe.startOf(edge),
                             globe.startOf(Globe::next(Globe::next(edge))) - globe.startOf(edge));
        edge = globe.turned(edge);
    } while (edge != first);
    return normal;
}

class GlobePatchBuilder {
public:
    GlobePatchBuilder(const Planet& planet, std::span<const Bytes4> tints, GlobePatch& patch)
        : m_globe(planet.globe()), m_sea(planet.seaLevel()), m_tints(tints), m_patch(patch)
    {
    }

    void addFace(Globe::Index edge)
    {
        const std::array corners{cornerAt(edge), cornerAt(edge + 1), cornerAt(edge + 2)};
        const auto isDry = [&](int corner) { return m_patch.vertices[corners[corner]].height > 0; };
        if (isDry(0) == isDry(1) && isDry(1) == isDry(2))
            m_patch.corners.insert(m_patch.corners.end(), corners.begin(), corners.end());
        else if (isDry(0) == isDry(1))
            addCutFace(edge + 2);
        else
            addCutFace(isDry(0) == isDry(2) ? edge + 1 : edge);
    }

private:
    std::uint32_t cornerAt(Globe::Index edge)
    {
        const Globe::Index vertex = m_globe.vertexOf(edge);
        const auto [corner, isNew] =
            m_corners.try_emplace(vertex, static_cast<std::uint32_t>(m_patch.vertices.size()));
        if (isNew) {
            const glm::dvec3& point = m_globe.startOf(edge);
            const double elevation = glm::length(point) - m_sea;
            m_patch.vertices.push_back(
                {elevation > 0 ? point : glm::normalize(point) * m_sea, static_cast<float>(elevation),
                 packedDirection(elevation > 0 ? vertexNormalOf(m_globe, edge) : point),
                 vertex < m_tints.size() ? m_tints[vertex] : Bytes4(0)});
        }
        return corner->second;
    }

    std::uint32_t addShoreBetween(Globe::Index wet, Globe::Index dry)
    {
        // In one order, so that the faces on both sides of an edge get the very same point.
        if (m_patch.vertices[cornerAt(wet)].height > 0)
            std::swap(wet, dry);
        const double depth = m_patch.vertices[cornerAt(wet)].height;
        const GlobeVertex land = m_patch.vertices[cornerAt(dry)];
        const glm::dvec3 point =
            glm::mix(m_globe.startOf(wet), m_globe.startOf(dry), depth / (depth - land.height));
        m_patch.vertices.push_back({point, 0, packedDirection(point), land.tint});
        return static_cast<std::uint32_t>(m_patch.vertices.size() - 1);
    }

    /// `lone` is the edge from the one vertex that is on its side of the shore.
    void addCutFace(Globe::Index lone)
    {
        const Globe::Index second = Globe::next(lone);
        const std::uint32_t ab = addShoreBetween(lone, second);
        const std::uint32_t ac = addShoreBetween(lone, Globe::next(second));
        const std::uint32_t c = cornerAt(Globe::next(second));
        m_patch.corners.insert(m_patch.corners.end(),
                               {cornerAt(lone), ab, ac, ab, cornerAt(second), c, ab, c, ac});
    }

    const Globe& m_globe;
    double m_sea;
    std::span<const Bytes4> m_tints;
    GlobePatch& m_patch;
    std::unordered_map<Globe::Index, std::uint32_t> m_corners;
};

/// By vertex: whether it has moved since `drawn`, or a neighbour has and so turned its normal.
std::vector<bool> verticesToRedraw(const Planet& planet, const Planet* drawn)
{
    const Globe& globe = planet.globe();
    const bool isComparable = drawn != nullptr && drawn->seaLevel() == planet.seaLevel() &&
                              std::ranges::equal(drawn->globe().corners(), globe.corners());
    std::vector<bool> differs(globe.vertices().size(), !isComparable);
    for (Globe::Index edge = 0; isComparable && edge < globe.corners().size(); ++edge) {
        if (globe.startOf(edge) != drawn->globe().startOf(edge))
            differs[globe.vertexOf(edge)] = differs[globe.vertexOf(Globe::next(edge))] = true;
    }
    return differs;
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

GlobeMesh meshOfGlobe(const Planet& planet, std::span<const Bytes4> tints, const Planet* drawn)
{
    const std::span<const Globe::Index> corners = planet.globe().corners();
    const double sea = planet.seaLevel();
    // Within these limits the colours of the rest stay as they are while a hill is raised.
    // The hills of a planet the size of a real one are a far smaller share of it.
    const double relief = std::clamp(planet.highest() - sea, std::min(0.06 * sea, 600.0), 0.25 * sea);
    // Faces that are near in number are near on the planet.
    const std::size_t cornersAPatch = 3 * std::max<std::size_t>(4096, planet.globe().faceCount() / 80);
    const std::vector<bool> differs = verticesToRedraw(planet, drawn);
    GlobeMesh mesh{.relief = static_cast<float>(relief)};
    for (std::size_t first = 0; first < corners.size(); first += cornersAPatch, ++mesh.patchCount) {
        const auto own = corners.subspan(first, std::min(cornersAPatch, corners.size() - first));
        if (std::ranges::none_of(own, [&](Globe::Index vertex) { return differs[vertex]; }))
            continue;
        GlobePatchBuilder builder(planet, tints, mesh.patches.emplace_back(GlobePatch{mesh.patchCount}));
        for (std::size_t edge = first; edge < first + own.size(); edge += 3)
            builder.addFace(static_cast<Globe::Index>(edge));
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
