#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace waywright {

/// A closed line. Its last point joins its first.
using Ring = std::vector<glm::dvec2>;

struct FlatSegment {
    glm::dvec2 from{0};
    glm::dvec2 to{0};
};

/// Ring by ring, each from its first point on.
std::vector<FlatSegment> segmentsOf(std::span<const Ring> rings);

/// By the even-odd rule, so holes may wind either way. A point on an edge is inside.
bool isInsideRings(std::span<const Ring> rings, const glm::dvec2& point);

/// How far along a ray, in lengths of `direction`, it first meets a segment. Ends count, and so does a
/// segment that it runs along.
std::optional<double> distanceToSegment(const glm::dvec2& origin, const glm::dvec2& direction,
                                        const FlatSegment& segment);

struct SegmentHit {
    double distance = 0;
    std::size_t segment = 0;
};

std::optional<SegmentHit> nearestHit(const glm::dvec2& origin, const glm::dvec2& direction,
                                     std::span<const FlatSegment> segments);

/// Triangles that turn left and cover the inside, by the even-odd rule. Points are rounded to thousandths.
std::vector<std::array<glm::dvec2, 3>> triangulateRings(std::span<const Ring> rings);

/// Where two edges cross. Edges that only touch do not.
std::vector<glm::dvec2> selfCrossingsOf(std::span<const Ring> rings);

} // namespace waywright
