#include "core/geometry/obb.h"
#include "core/geometry/lattice.h"
#include "core/geometry/trigonometry.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <limits>

namespace waywright {
namespace {

/// Less overlap than this is rounding, and counts as touching.
constexpr double touching = 1e-9;

double reachAlong(const Obb& box, const glm::dvec3& axis)
{
    return glm::dot(glm::abs(axis * box.axes), box.halfSize);
}

glm::dmat3 turnAbout(int axis, double degrees)
{
    const auto exact = [&](double value) { return std::fmod(degrees, 90) == 0 ? std::round(value) : value; };
    const double cosine = exact(cosineOf(glm::radians(degrees)));
    const double sine = exact(sineOf(glm::radians(degrees)));
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    glm::dmat3 turn(1);
    turn[u][u] = turn[v][v] = cosine;
    turn[u][v] = sine;
    turn[v][u] = -sine;
    return turn;
}

} // namespace

std::array<glm::dvec3, 8> Obb::corners() const
{
    std::array<glm::dvec3, 8> all{};
    for (int i = 0; i < 8; ++i)
        all[i] = centre + axes * glm::mix(-halfSize, halfSize, glm::bvec3(i & 1, i & 2, i & 4));
    return all;
}

Aabb Obb::bounds() const
{
    const glm::dvec3 reach =
        glm::abs(axes[0]) * halfSize.x + glm::abs(axes[1]) * halfSize.y + glm::abs(axes[2]) * halfSize.z;
    return {centre - reach, centre + reach};
}

std::optional<RaySpan> Obb::clip(const Ray& ray) const
{
    return clipToBox({(ray.origin - centre) * axes, ray.direction * axes}, -halfSize, halfSize);
}

std::vector<glm::dvec2> Obb::cornersBetween(double bottom, double top) const
{
    std::vector<glm::dvec2> points;
    const auto add = [&](const glm::dvec3& point) { points.emplace_back(point.x, point.z); };
    const std::array<glm::dvec3, 8> all = corners();
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3& from = all[i];
        if (from.y >= bottom && from.y <= top)
            add(from);
        for (const int axis : {1, 2, 4}) {
            for (const double level : {bottom, top}) {
                if (const glm::dvec3& to = all[i ^ axis]; from.y < level && to.y > level)
                    add(glm::mix(from, to, (level - from.y) / (to.y - from.y)));
            }
        }
    }
    return points;
}

double Obb::gapInPlan(const glm::dvec3& foot, double height) const
{
    constexpr double hair = 1e-6;
    if (const auto span = clip({foot + glm::dvec3(0, hair, 0), {0, 1, 0}});
        span && span->enter < height - 2 * hair)
        return 0;
    const glm::dvec2 point(foot.x, foot.z);
    const std::vector<glm::dvec2> points = cornersBetween(foot.y + hair, foot.y + height - hair);
    double gap = HUGE_VAL;
    for (std::size_t one = 0; one < points.size(); ++one) {
        for (std::size_t other = 0; other <= one; ++other)
            gap = std::min(gap, glm::distance(point, nearestOnSegment(points[one], points[other], point)));
    }
    return gap;
}

glm::dmat3 rotationOf(const glm::dvec3& degrees)
{
    return turnAbout(1, degrees.y) * turnAbout(0, degrees.x) * turnAbout(2, degrees.z);
}

std::optional<glm::dvec3> separatingMove(const Aabb& a, const Aabb& b)
{
    if (!a.overlaps(b))
        return std::nullopt;
    const glm::dvec3 up = b.max - a.min;
    const glm::dvec3 down = a.max - b.min;
    const glm::dvec3 depth = glm::min(up, down);
    const int axis = depth.x <= depth.y && depth.x <= depth.z ? 0 : depth.y <= depth.z ? 1 : 2;
    glm::dvec3 move(0);
    move[axis] = up[axis] <= down[axis] ? up[axis] : -down[axis];
    return move;
}

std::optional<glm::dvec3> separatingMove(const Obb& a, const Aabb& b)
{
    return separatingMove(a, Obb::of(b));
}

std::optional<glm::dvec3> separatingMove(const Obb& a, const Obb& b)
{
    // Any direction is a sound test, so a cross product that rounding has bent can only give a longer move.
    // Only one too short to normalise is skipped, and the faces' own axes then cover it.
    constexpr double shortestCross = 1e-12;
    double least = std::numeric_limits<double>::infinity();
    glm::dvec3 move(0);
    for (int candidate = 0; candidate < 15; ++candidate) {
        glm::dvec3 axis = candidate < 3   ? b.axes[candidate]
                          : candidate < 6 ? a.axes[candidate - 3]
                                          : glm::cross(a.axes[candidate % 3], b.axes[candidate / 3 - 2]);
        const double length = glm::length(axis);
        if (length < shortestCross)
            continue;
        axis /= length;
        const double apart = glm::dot(a.centre - b.centre, axis);
        const double depth = reachAlong(a, axis) + reachAlong(b, axis) - std::abs(apart);
        if (depth <= touching)
            return std::nullopt;
        if (depth < least) {
            least = depth;
            move = axis * (apart < 0 ? -depth : depth);
        }
    }
    return move;
}

} // namespace waywright
