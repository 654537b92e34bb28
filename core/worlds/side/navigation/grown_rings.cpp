#include "core/worlds/side/navigation/grown_rings.h"

#include "core/geometry/lattice.h"

#include <clipper.hpp>

#include <algorithm>

namespace waywright {

namespace {

constexpr double clipperStepsAUnit = 1e6;

ClipperLib::IntPoint clipperPointOf(const glm::dvec2& point)
{
    return {std::llround(point.x * clipperStepsAUnit), std::llround(point.y * clipperStepsAUnit)};
}

std::vector<Ring> ringsOfUnion(const ClipperLib::Paths& paths)
{
    ClipperLib::Paths united;
    ClipperLib::Clipper clipper;
    clipper.AddPaths(paths, ClipperLib::ptSubject, true);
    clipper.Execute(ClipperLib::ctUnion, united, ClipperLib::pftPositive);
    // Rounding leaves notches in slopes, and each would be a wall.
    constexpr double widestNotch = 8;
    ClipperLib::CleanPolygons(united, widestNotch);
    std::vector<Ring> rings;
    for (const ClipperLib::Path& path : united) {
        if (path.size() < 3)
            continue;
        Ring& ring = rings.emplace_back();
        for (const auto& [x, y] : path)
            ring.push_back(glm::dvec2(x, y) / clipperStepsAUnit);
    }
    return rings;
}

/// Of the box's corners, counted leftward from the top right, the one that lies farthest out from an edge.
int outerCornerOf(const glm::dvec2& along)
{
    if (along.y > 0 && along.x <= 0)
        return 0;
    if (along.x < 0)
        return 1;
    return along.y < 0 ? 2 : 3;
}

} // namespace

std::vector<Ring> unitedRings(std::span<const SideShape> shapes, std::initializer_list<SideShape::Kind> kinds)
{
    ClipperLib::Paths all;
    for (const SideShape& shape : shapes) {
        if (std::ranges::count(kinds, shape.kind) == 0)
            continue;
        ClipperLib::Paths paths;
        for (const Ring& ring : shape.rings)
            std::ranges::transform(ring, std::back_inserter(paths.emplace_back()), clipperPointOf);
        ClipperLib::SimplifyPolygons(paths, ClipperLib::pftEvenOdd);
        std::ranges::move(paths, std::back_inserter(all));
    }
    return ringsOfUnion(all);
}

/// Each edge moves out by a corner of the box. Where that makes loops they wind positively, and so fill.
std::vector<Ring> grownRings(std::span<const Ring> united, const glm::dvec2& low, const glm::dvec2& high)
{
    const glm::dvec2 half = (high - low) / 2.0;
    const std::array corners{half, glm::dvec2(-half.x, half.y), -half, glm::dvec2(half.x, -half.y)};
    ClipperLib::Paths paths;
    for (const Ring& ring : united) {
        ClipperLib::Path& path = paths.emplace_back();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 before = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
            const glm::dvec2 after = ring[(i + 1) % ring.size()] - ring[i];
            const auto add = [&](const glm::dvec2& offset) {
                path.push_back(clipperPointOf(ring[i] - low - half + offset));
            };
            int corner = outerCornerOf(before);
            const int last = outerCornerOf(after);
            add(corners[corner]);
            if (corner != last && crossOf(before, after) < 0) {
                add({0, 0});
                add(corners[corner = last]);
            }
            while (corner != last)
                add(corners[corner = (corner + 1) % 4]);
        }
    }
    return ringsOfUnion(paths);
}

} // namespace waywright
