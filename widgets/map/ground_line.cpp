#include "widgets/map/ground_line.h"

#include "widgets/map/link_overlay.h"

namespace waywright {
namespace {

/// The height of the floor nearest to a point's own, at it or just beside it: a path may graze a wall.
std::optional<double> floorNear(const VoxelMap& voxels, const glm::dvec3& point, const glm::dvec3& aside)
{
    for (const int rise : {0, 1, -1, 2, -2, 3, -3}) {
        for (const glm::dvec3& at : {point + aside, point - aside}) {
            const glm::ivec3 cell = cellAt(at) + glm::ivec3(0, rise, 0);
            if (voxels.at(cell) == air && voxels.at(cell - glm::ivec3(0, 1, 0)) != air)
                return cell.y;
        }
    }
    return std::nullopt;
}

/// Only its ends, if no ground leads from one to the other.
std::vector<glm::dvec3> overGround(const VoxelMap& voxels, const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 way = flattened(to - from);
    const int samples = static_cast<int>(std::min(glm::length(way) * 2, 4096.0));
    const glm::dvec3 aside = glm::dvec3(-way.z, 0, way.x) * (0.01 / (glm::length(way) + 1e-9));
    std::vector<glm::dvec3> points{from};
    glm::dvec3 last = from;
    for (int sample = 1; sample <= samples; ++sample) {
        glm::dvec3 next = from + way * ((sample - 0.5) / samples);
        next.y = last.y;
        next.y = floorNear(voxels, next, aside).value_or(last.y);
        if (next.y != last.y) {
            const glm::dvec3& low = next.y < last.y ? next : last;
            points.insert(points.end(), {last, {low.x, std::max(next.y, last.y), low.z}, next});
        }
        last = next;
    }
    if (std::abs(last.y - to.y) > 1)
        return {from, to};
    points.push_back(to);
    return points;
}

} // namespace

void drawTautPath(Overlay& overlay, const VoxelMap& voxels, const VoxelScale& scale,
                  std::span<const glm::dvec3> points, std::span<const Crossing> crossings,
                  const glm::vec4& color, float width)
{
    constexpr glm::dvec3 lift{0, 0.2, 0};
    for (std::size_t end = 1; end < points.size(); ++end) {
        if (const auto crossing = std::ranges::find(crossings, end, &Crossing::end);
            crossing != crossings.end()) {
            drawCrossing(overlay, crossing->kind, points[end - 1], points[end], color, width);
            continue;
        }
        const std::vector<glm::dvec3> course =
            overGround(voxels, scale.toVoxels(points[end - 1]), scale.toVoxels(points[end]));
        for (std::size_t i = 1; i < course.size(); ++i)
            overlay.lines.push_back(
                {course[i - 1] * scale.size + lift, course[i] * scale.size + lift, color, width});
    }
}

} // namespace waywright
