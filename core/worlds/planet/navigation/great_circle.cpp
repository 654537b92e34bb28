#include "core/worlds/planet/navigation/great_circle.h"

#include "core/geometry/orientation.h"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <optional>

namespace waywright {
namespace {

/// A point that fixes the circle: `to` itself, unless that is opposite.
glm::dvec3 guideOf(const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dmat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
        if (orientationOf(from, to, axes[axis]) != 0)
            return to;
    }
    return std::abs(from.y) < std::abs(from.x) + std::abs(from.z) ? axes[1] : axes[0];
}

} // namespace

Globe::Index walkArc(const Globe& globe, Globe::Index face, const glm::dvec3& from, const glm::dvec3& to,
                     std::vector<EdgeCrossing>* crossings)
{
    using Index = Globe::Index;
    const glm::dvec3 guide = guideOf(from, to);
    const auto startsOnRight = [&](Index edge) {
        return orientationOf(from, guide, globe.startOf(edge)) < 0;
    };

    // If the start is on an edge or a vertex, the circle may only touch the face that was given.
    std::optional<Index> exit;
    std::vector<Index> around{face};
    for (std::size_t i = 0; i < around.size() && !exit; ++i) {
        face = around[i];
        if (globe.holds(face, to))
            return face;
        for (Index edge = 3 * face; edge < 3 * face + 3; ++edge) {
            if (startsOnRight(edge) && !startsOnRight(Globe::next(edge)))
                exit = edge;
            if (const Index other = globe.twinOf(edge) / 3;
                !exit && globe.holds(other, from) && std::ranges::count(around, other) == 0)
                around.push_back(other);
        }
    }

    Index edge = exit.value();
    double right = -determinantOf(from, guide, globe.startOf(edge));
    double left = determinantOf(from, guide, globe.startOf(Globe::next(edge)));
    for (;;) {
        if (crossings != nullptr)
            crossings->push_back({edge, right / (right + left)});
        const Index entry = globe.twinOf(edge);
        const Index last = Globe::next(Globe::next(entry));
        const double side = determinantOf(from, guide, globe.startOf(last));
        (side < 0 ? right : left) = std::abs(side);
        edge = side < 0 ? last : Globe::next(entry);
        if (orientationOf(globe.startOf(edge), globe.startOf(Globe::next(edge)), to) >= 0 &&
            globe.holds(entry / 3, to))
            return entry / 3;
    }
}

Globe::Index faceUnder(const Globe& globe, const glm::dvec3& direction)
{
    // From the nearest of a few faces, so that the walk is short.
    constexpr Globe::Index tried = 64;
    Globe::Index nearest = 0;
    double bestCosine = -HUGE_VAL;
    for (Globe::Index face = 0; face < globe.faceCount(); face += globe.faceCount() / tried + 1) {
        if (const double cosine = glm::dot(glm::normalize(globe.startOf(3 * face)), direction);
            cosine > bestCosine) {
            bestCosine = cosine;
            nearest = face;
        }
    }
    // From inside it: at a vertex, the tests of every face around would need exact arithmetic.
    const glm::dvec3 inside = 0.29 * globe.startOf(3 * nearest) + 0.33 * globe.startOf(3 * nearest + 1) +
                              0.38 * globe.startOf(3 * nearest + 2);
    return walkArc(globe, nearest, globe.holds(nearest, inside) ? inside : globe.startOf(3 * nearest),
                   direction);
}

} // namespace waywright
