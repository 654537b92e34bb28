#include "core/worlds/planet/navigation/land_tiles.h"

#include "core/base/hash.h"
#include "core/geometry/convex_clip.h"
#include "core/geometry/obb.h"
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

/// The outline itself, or if it is so thin that rounding could lose it, a band two steps wide along each
/// edge.
LandTile::Shapes thickened(std::vector<LatticePoint> outline)
{
    std::int64_t doubleArea = 0;
    double perimeter = 0;
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        doubleArea += turnOf(outline[0], outline[before], outline[i]);
        perimeter += glm::length(glm::dvec2(outline[i] - outline[before]));
    }
    if (static_cast<double>(doubleArea) > perimeter)
        return {std::move(outline)};
    LandTile::Shapes bands;
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const auto [a, b] =
            std::minmax(outline[before], outline[i],
                        [](const LatticePoint& one, const LatticePoint& other) { return one.x < other.x; });
        const LatticePoint rising(1, 1);
        const LatticePoint falling(1, -1);
        if (a.y <= b.y)
            bands.push_back({a - rising, a + falling, b + falling, b + rising, b - falling, a - falling});
        else
            bands.push_back({a - falling, a - rising, b - rising, b + falling, b + rising, a + rising});
    }
    return bands;
}

void addToTiles(const Patch& shape, const CubeTiles& tiles, std::vector<LandTile::Shapes>& blocked)
{
    constexpr int spill = 16;
    for (CubeFace face; face.number < 6; ++face.number) {
        if (std::ranges::none_of(shape, [&](const glm::dvec3& point) { return face.turned(point).z > 0; }))
            continue;
        std::vector<LatticePoint> outline;
        LatticePoint low(2 * cubeReach);
        LatticePoint high(-2 * cubeReach);
        for (const glm::dvec3& corner : partOver(face, shape)) {
            const LatticePoint point = face.flattened(corner);
            outline.push_back(point);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        if (outline.empty())
            continue;
        const LandTile::Shapes pieces = thickened(std::move(outline));
        for (int row = tiles.cellOf(low - spill).y; row <= tiles.cellOf(high + spill).y; ++row) {
            for (int column = tiles.cellOf(low - spill).x; column <= tiles.cellOf(high + spill).x; ++column)
                std::ranges::copy(pieces, std::back_inserter(blocked[tiles.numberOf(face, {column, row})]));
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

Outlines forClipper(const LandTile::Shapes& shapes)
{
    Outlines outlines;
    for (const std::vector<LatticePoint>& shape : shapes) {
        ClipperLib::Path& outline = outlines.emplace_back();
        for (const LatticePoint& point : shape)
            outline.emplace_back(point.x, point.y);
    }
    return outlines;
}

LandTile::Shapes unionOf(const LandTile::Shapes& shapes, const LandTile::Shapes& more = {})
{
    ClipperLib::Clipper clipper;
    clipper.AddPaths(forClipper(shapes), ClipperLib::ptSubject, true);
    clipper.AddPaths(forClipper(more), ClipperLib::ptSubject, true);
    Outlines outlines;
    clipper.Execute(ClipperLib::ctUnion, outlines, ClipperLib::pftNonZero);
    LandTile::Shapes united;
    for (const ClipperLib::Path& outline : outlines) {
        std::vector<LatticePoint>& shape = united.emplace_back();
        for (const auto& [x, y] : outline)
            shape.emplace_back(x, y);
    }
    return united;
}

std::uint64_t hashOfShapes(const LandTile::Shapes& shapes)
{
    Hasher hasher;
    for (const std::vector<LatticePoint>& shape : shapes) {
        hasher.addInteger(std::ssize(shape));
        for (const LatticePoint& point : shape)
            hasher.addInteger((std::int64_t{point.x} << 32) + point.y);
    }
    return hasher.value();
}

void addWater(const LandSource& source, Globe::Index face, const CubeTiles& layout,
              std::vector<LandTile::Shapes>& pieces)
{
    const Planet::Flooded water = source.planet->waterIn(face);
    addToTiles(water.corners, layout, pieces);
    if (water.hasShore && source.radius > 0)
        addToTiles(bandRound(water.corners.back(), water.corners.front(), source.clearance()), layout,
                   pieces);
}

/// The tiles whose water may differ from that of `earlier`, which may be null.
std::vector<bool> tilesToFlood(const LandSource& source, const LandSource* earlier, const CubeTiles& layout)
{
    const Globe& globe = source.planet->globe();
    const bool isComparable = earlier != nullptr && earlier->radius == source.radius &&
                              earlier->planet->seaLevel() == source.planet->seaLevel() &&
                              std::ranges::equal(earlier->planet->globe().corners(), globe.corners());
    std::vector<bool> floods(layout.count(), !isComparable);
    if (!isComparable || earlier->planet.get() == source.planet.get())
        return floods;
    std::vector<LandTile::Shapes> pieces(layout.count());
    for (Globe::Index face = 0; face < globe.faceCount(); ++face) {
        if (std::ranges::any_of(globe.corners().subspan(std::size_t{3} * face, 3), [&](Globe::Index vertex) {
                return globe.vertices()[vertex] != earlier->planet->globe().vertices()[vertex];
            })) {
            addWater(source, face, layout, pieces);
            addWater(*earlier, face, layout, pieces);
        }
    }
    for (int tile = 0; tile < layout.count(); ++tile)
        floods[tile] = !pieces[tile].empty();
    return floods;
}

/// It is complete only for the tiles that are wanted.
std::vector<LandTile::Shapes> waterByTile(const LandSource& source, const CubeTiles& layout,
                                          const std::vector<bool>& isWanted)
{
    Aabb wanted{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (int tile = 0; tile < layout.count(); ++tile) {
        const LatticePoint middle = layout.cornerOf(tile) + layout.side() / 2;
        const glm::dvec3 way = glm::normalize(glm::dvec3(layout.faceOf(tile).lifted(middle)));
        if (isWanted[tile])
            wanted = {glm::min(wanted.min, way), glm::max(wanted.max, way)};
    }
    std::vector<LandTile::Shapes> pieces(layout.count());
    const Globe& globe = source.planet->globe();
    const double tileReach = 1.5 / layout.across + 0.03;
    for (Globe::Index face = 0; face < globe.faceCount() && wanted.min.x <= wanted.max.x; ++face) {
        const glm::dvec3 way = glm::normalize(globe.startOf(3 * face));
        const double size = std::max(glm::distance(way, glm::normalize(globe.startOf(3 * face + 1))),
                                     glm::distance(way, glm::normalize(globe.startOf(3 * face + 2))));
        // A piece goes to every tile in its bounds, and the cube's corners stretch those.
        if (glm::distance(way, glm::clamp(way, wanted.min, wanted.max)) <=
            tileReach + 6 * (size + 2 * source.clearance()))
            addWater(source, face, layout, pieces);
    }
    return pieces;
}

std::vector<LandTile::Shapes> structuresByTile(const LandSource& source, const CubeTiles& layout)
{
    std::vector<LandTile::Shapes> pieces(layout.count());
    for (const Structure& structure : source.structures) {
        for (const Patch& patch : footprintOf(structure, source.planet->seaLevel(), source.clearance()))
            addToTiles(patch, layout, pieces);
    }
    return pieces;
}

std::vector<Border> bordersOfLand(const LandTile& tile, const LatticePoint& low, const LatticePoint& high)
{
    Outlines water = forClipper(tile.structures.empty() ? tile.water : unionOf(tile.water, tile.structures));
    constexpr double longestMitre = 4;
    ClipperLib::ClipperOffset margin(longestMitre);
    margin.AddPaths(water, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
    const Outlines caps = capsOnSpikes(water);
    margin.Execute(water, shoreMargin);

    Outlines land;
    ClipperLib::Clipper clipper;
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

double LandSource::clearance() const
{
    constexpr double widest = 1;
    return std::min(radius / planet->seaLevel(), widest);
}

LandTiles buildLandTiles(const LandSource& source, const LandTiles* earlier, Progress* progress)
{
    constexpr Globe::Index facesATile = 256;
    LandTiles built{source};
    CubeTiles& layout = built.layout;
    while (layout.count() * facesATile < source.planet->globe().faceCount())
        layout.across *= 2;
    if (earlier != nullptr && earlier->layout.across != layout.across)
        earlier = nullptr;

    const std::vector<bool> floods =
        tilesToFlood(source, earlier != nullptr ? &earlier->source : nullptr, layout);
    std::vector<LandTile::Shapes> water = waterByTile(source, layout, floods);
    std::vector<LandTile::Shapes> structures = structuresByTile(source, layout);

    PolygonFiller filler(PolygonFiller::Borders::Rounded);
    for (int index = 0; index < layout.count(); ++index) {
        if (!proceed(progress, index, layout.count()))
            return {};
        const std::shared_ptr<const LandTile> before = earlier != nullptr ? earlier->tiles[index] : nullptr;
        const std::uint64_t waterHash =
            before && !floods[index] ? before->waterHash : hashOfShapes(water[index]);
        const bool keepsWater = before && before->waterHash == waterHash;
        if (keepsWater && before->structures == structures[index]) {
            built.tiles.push_back(before);
            continue;
        }
        LandTile tile{.waterHash = waterHash,
                      .water = keepsWater ? before->water : unionOf(std::exchange(water[index], {})),
                      .structures = std::move(structures[index])};
        const LatticePoint low = layout.cornerOf(index);
        filler.fill(bordersOfLand(tile, low, low + layout.side()), {}, {}, 0, tile.mesh);
        built.tiles.push_back(std::make_shared<const LandTile>(std::move(tile)));
        ++built.madeAnew;
    }
    return built;
}

} // namespace waywright
