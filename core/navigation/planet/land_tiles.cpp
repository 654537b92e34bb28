#include "core/navigation/planet/land_tiles.h"
#include "core/navigation/planet/structure.h"

#include "core/geometry/convex_clip.h"
#include "core/navigation/navmesh/polygon_filler.h"

#include <clipper.hpp>

#include <numbers>

namespace waywright {
namespace {

using Outlines = ClipperLib::Paths;

/// What of a convex shape lies over a face of the cube, or a little beyond.
std::vector<glm::dvec3> partOver(const CubeFace& face, std::vector<glm::dvec3> shape)
{
    for (int side = 0; side < 4 && !shape.empty(); ++side) {
        const auto beyond = [&](const glm::dvec3& point) {
            const glm::dvec3 seen = face.turned(point);
            return (side < 2 ? 1 : -1) * seen[side % 2] - 1.01 * seen.z;
        };
        shape = clipConvex(shape, beyond);
    }
    return shape;
}

void addToTiles(const std::vector<glm::dvec3>& shape, const CubeTiles& tiles, std::vector<Outlines>& blocked)
{
    constexpr int spill = 16;
    for (CubeFace face; face.number < 6; ++face.number) {
        if (std::ranges::none_of(shape, [&](const glm::dvec3& point) { return face.turned(point).z > 0; }))
            continue;
        ClipperLib::Path outline;
        LatticePoint low(2 * cubeReach);
        LatticePoint high(-2 * cubeReach);
        for (const glm::dvec3& corner : partOver(face, shape)) {
            const LatticePoint point = face.flattened(corner);
            outline.emplace_back(point.x, point.y);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        if (outline.empty())
            continue;
        for (int row = tiles.cellOf(low - spill).y; row <= tiles.cellOf(high + spill).y; ++row) {
            for (int column = tiles.cellOf(low - spill).x; column <= tiles.cellOf(high + spill).x; ++column)
                blocked[tiles.numberOf(face, {column, row})].push_back(outline);
        }
    }
}

/// A square round each very sharp corner, where Clipper's offset can end at the tip instead of beyond it.
Outlines capsOnSpikes(const Outlines& water)
{
    constexpr auto half = static_cast<ClipperLib::cInt>(shoreMargin);
    Outlines caps;
    for (const ClipperLib::Path& outline : water) {
        const auto pointAt = [&](std::size_t i) {
            return glm::dvec2(outline[i % outline.size()].X, outline[i % outline.size()].Y);
        };
        for (std::size_t i = 1; i <= outline.size(); ++i) {
            const auto [x, y] = outline[i % outline.size()];
            if (glm::dot(glm::normalize(pointAt(i - 1) - pointAt(i)),
                         glm::normalize(pointAt(i + 1) - pointAt(i))) > 0.9)
                caps.push_back(
                    {{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}});
        }
    }
    return caps;
}

std::vector<Border> bordersOfLand(const Outlines& blocked, const LatticePoint& low, const LatticePoint& high)
{
    ClipperLib::Clipper clipper;
    Outlines water;
    clipper.AddPaths(blocked, ClipperLib::ptSubject, true);
    clipper.Execute(ClipperLib::ctUnion, water, ClipperLib::pftNonZero);
    constexpr double longestMitre = 4;
    ClipperLib::ClipperOffset margin(longestMitre);
    margin.AddPaths(water, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
    const Outlines caps = capsOnSpikes(water);
    margin.Execute(water, shoreMargin);

    Outlines land;
    clipper.Clear();
    clipper.AddPath({{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}},
                    ClipperLib::ptSubject, true);
    clipper.AddPaths(water, ClipperLib::ptClip, true);
    clipper.AddPaths(caps, ClipperLib::ptClip, true);
    clipper.Execute(ClipperLib::ctDifference, land, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    std::vector<Border> borders;
    for (const ClipperLib::Path& outline : land) {
        for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
            const LatticePoint from(outline[before].X, outline[before].Y);
            const LatticePoint to(outline[i].X, outline[i].Y);
            const auto runsAlongSide = [&](int axis) {
                return from[axis] == to[axis] && (to[axis] == low[axis] || to[axis] == high[axis]);
            };
            borders.push_back(
                {from, to, 1,
                 runsAlongSide(0) || runsAlongSide(1) ? Border::Kind::Seam : Border::Kind::Wall});
        }
    }
    return borders;
}

} // namespace

std::vector<MeshTile> buildLandTiles(const Planet& planet, const CubeTiles& tiles, double clearance,
                                     Progress* progress)
{
    std::vector<Outlines> blocked(tiles.count());
    for (Globe::Index face = 0; face < planet.globe().faceCount(); ++face) {
        const Planet::Flooded water = planet.waterIn(face);
        addToTiles(water.corners, tiles, blocked);
        if (water.hasShore && clearance > 0)
            addToTiles(bandRound(water.corners.back(), water.corners.front(), clearance), tiles, blocked);
    }
    std::vector<MeshTile> built(tiles.count());
    PolygonFiller filler;
    for (int tile = 0; tile < tiles.count(); ++tile) {
        if (!proceed(progress, tile, tiles.count()))
            return {};
        const LatticePoint low = tiles.cornerOf(tile);
        filler.fill(bordersOfLand(std::exchange(blocked[tile], {}), low, low + tiles.side()), {}, {}, 0,
                    built[tile]);
    }
    return built;
}

} // namespace waywright
