#include "core/worlds/planet/navigation/globe.h"

#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/geometry/trigonometry.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <unordered_map>

namespace waywright {
namespace {

tl::unexpected<Error> faultAt(const glm::dvec3& point, std::string_view what, std::string_view why)
{
    return failure(
        {}, fmt::format("the mesh {} at {} ({}): {}", what, formatPoint(point), describePlace(point), why));
}

constexpr std::string_view overhangRule =
    "a planet's ground must be met just once by every line out from 0, 0, 0";

} // namespace

Result<Globe> Globe::fromTriangles(std::span<const std::array<glm::dvec3, 3>> triangles)
{
    double reach = 0;
    for (const auto& corners : triangles) {
        for (const glm::dvec3& corner : corners) {
            if (!std::isfinite(glm::length(corner)))
                return failure({}, "the mesh has a vertex that is not a finite number");
            reach = std::max(reach, glm::length(corner));
        }
    }
    // Corners on the two sides of a texture's seam differ by a rounding error.
    constexpr int weldBits = 21;
    constexpr double steps = (1 << (weldBits - 1)) - 1;
    std::unordered_map<std::uint64_t, Index> known;
    Globe globe;
    for (const auto& corners : triangles) {
        std::array<Index, 3> face{};
        for (int i = 0; i < 3 && reach > 0; ++i) {
            const glm::vec<3, std::uint64_t> cell = glm::round(corners[i] / reach * steps) + steps;
            const auto [place, isNew] = known.try_emplace((cell.x << weldBits | cell.y) << weldBits | cell.z,
                                                          static_cast<Index>(known.size()));
            if (isNew)
                globe.m_vertices.push_back(corners[i]);
            face[i] = place->second;
        }
        if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0])
            continue;
        if (orientationOf(globe.m_vertices[face[0]], globe.m_vertices[face[1]], globe.m_vertices[face[2]]) <
            0)
            std::swap(face[1], face[2]);
        globe.m_starts.insert(globe.m_starts.end(), face.begin(), face.end());
    }
    if (globe.m_starts.empty())
        return failure({}, "the mesh has no triangle with any area");
    return globe.joinEdges().and_then([&] { return globe.checkLayers(); }).map([&] {
        return std::move(globe);
    });
}

Result<Globe> Globe::fromFaces(std::vector<glm::dvec3> vertices, std::vector<Index> corners)
{
    if (corners.empty() || corners.size() % 3 != 0 || std::ranges::max(corners) >= vertices.size())
        return failure({}, "the mesh's faces do not fit its vertices");
    if (!std::ranges::all_of(vertices,
                             [](const glm::dvec3& vertex) { return std::isnormal(glm::length(vertex)); }))
        return failure({}, "the mesh has a vertex that is at the centre, or not a finite number");
    Globe globe;
    globe.m_vertices = std::move(vertices);
    globe.m_starts = std::move(corners);
    for (Index edge = 0; edge < globe.m_starts.size(); edge += 3) {
        if (orientationOf(globe.startOf(edge), globe.startOf(edge + 1), globe.startOf(edge + 2)) <= 0)
            return faultAt(globe.startOf(edge), "has an overhang or a sheer cliff", overhangRule);
    }
    return globe.joinEdges().and_then([&] { return globe.checkLayers(); }).map([&] {
        return std::move(globe);
    });
}

Globe Globe::rescaled(const std::function<double(const glm::dvec3&)>& factorOf) const
{
    Globe globe = *this;
    for (glm::dvec3& vertex : globe.m_vertices)
        vertex *= factorOf(vertex);
    return globe;
}

Result<void> Globe::joinEdges()
{
    std::vector<std::pair<std::uint64_t, Index>> byEnds;
    byEnds.reserve(m_starts.size());
    for (Index edge = 0; edge < m_starts.size(); ++edge) {
        const auto [low, high] = std::minmax(m_starts[edge], m_starts[next(edge)]);
        byEnds.emplace_back(std::uint64_t{low} << 32 | high, edge);
    }
    std::ranges::sort(byEnds);
    m_twins.resize(m_starts.size());
    const auto middleOf = [this](Index edge) { return (startOf(edge) + startOf(next(edge))) / 2.0; };
    for (std::size_t i = 0; i < byEnds.size(); i += 2) {
        const auto shares = [&](std::size_t other) {
            return other < byEnds.size() && byEnds[other].first == byEnds[i].first;
        };
        const Index edge = byEnds[i].second;
        if (!shares(i + 1))
            return faultAt(middleOf(edge), "is open",
                           "an edge there has only one face; a planet must be closed");
        if (shares(i + 2))
            return faultAt(middleOf(edge), "is not manifold", "more than two faces share an edge there");
        m_twins[edge] = byEnds[i + 1].second;
        m_twins[byEnds[i + 1].second] = edge;
    }
    for (Index edge = 0; edge < m_starts.size(); ++edge) {
        // Every face was turned outward, so two that lie over each other run the same way along their edge.
        if (vertexOf(edge) == vertexOf(twinOf(edge)) ||
            orientationOf(startOf(edge), startOf(next(edge)), startOf(next(next(edge)))) == 0)
            return faultAt(middleOf(edge), "has an overhang or a sheer cliff", overhangRule);
    }
    return {};
}

Result<void> Globe::checkLayers() const
{
    std::vector<bool> isEdgeSeen(m_starts.size());
    std::vector<bool> isVertexSeen(m_vertices.size());
    for (Index first = 0; first < m_starts.size(); ++first) {
        if (isEdgeSeen[first])
            continue;
        if (isVertexSeen[vertexOf(first)])
            return faultAt(startOf(first), "is not manifold", "two sheets of faces touch at a vertex there");
        isVertexSeen[vertexOf(first)] = true;
        for (Index edge = first; !isEdgeSeen[edge]; edge = turned(edge))
            isEdgeSeen[edge] = true;
    }
    // With no fold, every direction has the same number of layers, so one direction is enough to count them.
    const glm::dvec3 middle = (startOf(0) + startOf(1) + startOf(2)) / 3.0;
    for (Index face = 1; face < faceCount(); ++face) {
        if (holds(face, middle))
            return faultAt(middle, "has one surface over another", overhangRule);
    }
    return {};
}

bool Globe::holds(Index face, const glm::dvec3& direction) const
{
    for (Index edge = 3 * face; edge < 3 * face + 3; ++edge) {
        if (orientationOf(startOf(edge), startOf(next(edge)), direction) < 0)
            return false;
    }
    return true;
}

glm::dvec3 directionAt(const glm::dvec2& degrees)
{
    const glm::dvec2 angles = glm::radians(degrees);
    return {cosineOf(angles.x) * cosineOf(angles.y), sineOf(angles.x),
            -cosineOf(angles.x) * sineOf(angles.y)};
}

glm::dvec2 degreesOf(const glm::dvec3& direction)
{
    return glm::degrees(
        glm::dvec2(arcTangentOf(direction.y, glm::length(glm::dvec2(direction.x, direction.z))),
                   arcTangentOf(-direction.z, direction.x)));
}

std::string formatDegrees(const glm::dvec3& direction)
{
    const glm::dvec2 degrees = degreesOf(direction);
    return fmt::format("{}°, {}°", formatRounded(degrees.x), formatRounded(degrees.y));
}

glm::dvec3 alongArc(const glm::dvec3& from, const glm::dvec3& to, double share)
{
    const glm::dvec3 start = glm::normalize(from);
    const glm::dvec3 toward = glm::cross(glm::cross(start, glm::normalize(to)), start);
    const double angle = angleBetween(from, to) * share;
    return start * cosineOf(angle) +
           (glm::length(toward) > 1e-12 ? glm::normalize(toward) : axesOnGlobe(start)[0]) * sineOf(angle);
}

std::string describePlace(const glm::dvec3& direction)
{
    const glm::dvec2 degrees = degreesOf(direction);
    return fmt::format("latitude {}, longitude {}", formatRounded(degrees.x, 4), formatRounded(degrees.y, 4));
}

} // namespace waywright
