#include "core/geometry/flat_polygon.h"

#include "core/geometry/box_tree.h"
#include "core/geometry/orientation.h"
#include "core/geometry/triangulation.h"

#include <algorithm>

namespace waywright {

namespace {

/// Exactly: 1 if the point is left of the segment's line, and 0 if it is on it.
int sideOfSegment(const FlatSegment& segment, const glm::dvec2& point)
{
    return orientationOf({segment.from, 1}, {segment.to, 1}, {point, 1});
}

} // namespace

std::vector<FlatSegment> segmentsOf(std::span<const Ring> rings)
{
    std::vector<FlatSegment> segments;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            segments.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    return segments;
}

bool isInsideRings(std::span<const Ring> rings, const glm::dvec2& point)
{
    bool isInside = false;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const FlatSegment edge{ring[i], ring[(i + 1) % ring.size()]};
            const glm::dvec2 low = glm::min(edge.from, edge.to);
            const glm::dvec2 high = glm::max(edge.from, edge.to);
            if (point.y < low.y || point.y > high.y || point.x > high.x)
                continue;
            const int side = sideOfSegment(edge, point);
            if (side == 0 && point.x >= low.x)
                return true;
            // An edge owns its lower end alone, so a ray through a vertex counts it once or not at all.
            if (point.y < high.y && (side > 0) == (edge.to.y > edge.from.y))
                isInside = !isInside;
        }
    }
    return isInside;
}

std::optional<double> distanceToSegment(const glm::dvec2& origin, const glm::dvec2& direction,
                                        const FlatSegment& segment)
{
    // Each end's side is worked out alone, so no ray slips between two segments that share it.
    const double fromSide = crossOf(direction, segment.from - origin);
    const double toSide = crossOf(direction, segment.to - origin);
    const double squared = glm::dot(direction, direction);
    if (std::min(fromSide, toSide) > 0 || std::max(fromSide, toSide) < 0 || squared == 0)
        return std::nullopt;
    if (fromSide != toSide) {
        const double distance =
            crossOf(segment.from - origin, segment.to - segment.from) / (toSide - fromSide);
        return distance >= 0 ? std::optional(distance) : std::nullopt;
    }
    const auto [near, far] =
        std::minmax({glm::dot(segment.from - origin, direction), glm::dot(segment.to - origin, direction)});
    return far >= 0 ? std::optional(std::max(near, 0.0) / squared) : std::nullopt;
}

std::optional<SegmentHit> nearestHit(const glm::dvec2& origin, const glm::dvec2& direction,
                                     std::span<const FlatSegment> segments)
{
    std::optional<SegmentHit> nearest;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const auto distance = distanceToSegment(origin, direction, segments[i]);
        if (distance && (!nearest || *distance < nearest->distance))
            nearest = {*distance, i};
    }
    return nearest;
}

std::vector<std::array<glm::dvec2, 3>> triangulateRings(std::span<const Ring> rings)
{
    std::vector<Ring> rounded(rings.begin(), rings.end());
    for (Ring& ring : rounded) {
        for (glm::dvec2& point : ring)
            point = glm::round(point * double{latticeUnit});
    }
    std::vector<Triangulation::Segment> segments;
    for (const auto& [from, to] : segmentsOf(rounded)) {
        if (from != to)
            segments.push_back({from, to});
    }
    if (segments.empty())
        return {};
    Triangulation mesh;
    mesh.build(segments);

    // Triangles that no segment parts are all inside or all outside, so the largest of them decides.
    std::vector<std::array<glm::dvec2, 3>> triangles;
    std::vector<bool> isSeen(mesh.edgeCount() / 3);
    const auto cornersOf = [&](int triangle) {
        return std::array<glm::dvec2, 3>{mesh.startOf(3 * triangle), mesh.startOf(3 * triangle + 1),
                                         mesh.startOf(3 * triangle + 2)};
    };
    const auto areaOf = [&](int triangle) {
        return turnOf(mesh.startOf(3 * triangle), mesh.startOf(3 * triangle + 1),
                      mesh.startOf(3 * triangle + 2));
    };
    for (int first = 0; first < std::ssize(isSeen); ++first) {
        if (isSeen[first])
            continue;
        std::vector region{first};
        isSeen[first] = true;
        for (std::size_t i = 0; i < region.size(); ++i) {
            for (int edge = 3 * region[i]; edge < 3 * region[i] + 3; ++edge) {
                const int twin = mesh.twinOf(edge);
                if (twin == Triangulation::none || isSeen[twin / 3] ||
                    mesh.segmentOf(edge) != Triangulation::none ||
                    mesh.segmentOf(twin) != Triangulation::none)
                    continue;
                isSeen[twin / 3] = true;
                region.push_back(twin / 3);
            }
        }
        const auto largest = cornersOf(std::ranges::max(region, {}, areaOf));
        if (!isInsideRings(rounded, (largest[0] + largest[1] + largest[2]) / 3.0))
            continue;
        for (const int triangle : region) {
            for (glm::dvec2& corner : triangles.emplace_back(cornersOf(triangle)))
                corner /= double{latticeUnit};
        }
    }
    return triangles;
}

std::vector<glm::dvec2> selfCrossingsOf(std::span<const Ring> rings)
{
    const std::vector<FlatSegment> edges = segmentsOf(rings);
    std::vector<Aabb> boxes;
    boxes.reserve(edges.size());
    for (const auto& [from, to] : edges)
        boxes.push_back(Aabb{{glm::min(from, to), 0}, {glm::max(from, to), 0}}.grown(1e-6));
    std::vector<glm::dvec2> crossings;
    for (const auto& [first, second] : BoxTree(boxes).likelyPairs()) {
        const FlatSegment& a = edges[first];
        const FlatSegment& b = edges[second];
        if (sideOfSegment(a, b.from) * sideOfSegment(a, b.to) < 0 &&
            sideOfSegment(b, a.from) * sideOfSegment(b, a.to) < 0)
            crossings.push_back(glm::mix(
                a.from, a.to, std::clamp(distanceToSegment(a.from, a.to - a.from, b).value_or(0), 0.0, 1.0)));
    }
    return crossings;
}

} // namespace waywright
