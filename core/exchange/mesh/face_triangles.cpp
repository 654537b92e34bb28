#include "core/exchange/mesh/face_triangles.h"

#include "core/geometry/lattice.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace waywright {

namespace {

/// As seen from its front, so that it turns left.
std::vector<glm::dvec2> flattenedFace(std::span<const glm::vec3> outline)
{
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < outline.size(); ++i)
        normal += glm::cross(glm::dvec3(outline[i - 1] - outline[0]), glm::dvec3(outline[i] - outline[0]));
    int w = 0;
    for (const int axis : {1, 2})
        w = std::abs(normal[axis]) > std::abs(normal[w]) ? axis : w;
    const int u = (w + (normal[w] > 0 ? 1 : 2)) % 3;
    std::vector<glm::dvec2> points;
    points.reserve(outline.size());
    for (const glm::vec3& corner : outline)
        points.emplace_back(corner[u], corner[3 - w - u]);
    return points;
}

} // namespace

std::vector<std::size_t> triangulateFace(std::span<const glm::vec3> outline)
{
    const std::vector<glm::dvec2> points = flattenedFace(outline);
    std::vector<std::size_t> left(points.size());
    std::iota(left.begin(), left.end(), 0);
    const auto turnOf = [&](std::size_t a, std::size_t b, std::size_t c) {
        return crossOf(points[b] - points[a], points[c] - points[a]);
    };
    std::vector<std::size_t> triangles;
    for (std::size_t at = 0, refused = 0; left.size() >= 3; at %= left.size()) {
        const std::size_t a = left[(at + left.size() - 1) % left.size()];
        const std::size_t b = left[at];
        const std::size_t c = left[(at + 1) % left.size()];
        const auto isInEar = [&](std::size_t other) {
            return turnOf(c, a, other) >= 0 && turnOf(a, b, other) >= 0 && turnOf(b, c, other) >= 0 &&
                   points[other] != points[a] && points[other] != points[b] && points[other] != points[c];
        };
        const double turn = turnOf(a, b, c);
        // An outline that crosses itself runs out of ears, and is then cut anywhere.
        if (turn != 0 && refused++ < left.size() && (turn < 0 || std::ranges::any_of(left, isInEar))) {
            ++at;
            continue;
        }
        if (turn != 0)
            triangles.insert(triangles.end(), {a, b, c});
        refused = refused > left.size() ? refused : 0;
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
    }
    return triangles;
}

} // namespace waywright
