#include "core/exchange/tiled/tiled_outlines.h"

#include "core/geometry/lattice.h"
#include "core/worlds/side/navigation/grown_rings.h"

#include <fmt/core.h>

#include <numbers>

namespace waywright {

namespace {

glm::dmat2 scalingBy(const glm::dvec2& scale)
{
    return {scale.x, 0, 0, scale.y};
}

TiledFrame frameOfObject(const TiledObject& object)
{
    const double angle = glm::radians(object.rotation);
    return {object.at, {std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)}};
}

/// Draws a tile in a box whose bottom left is at 0, 0. A diagonal flip swaps the sides of the box.
TiledFrame frameOfTile(const PlacedTile& tile, const glm::dvec2& box)
{
    const Tileset& tileset = *tile.tileset;
    const glm::dvec2 size = tileset.sizeOf(tile.id);
    glm::dvec2 scale = box / size;
    if (tileset.keepsAspect)
        scale = glm::dvec2(std::min(scale.x, scale.y));
    const glm::dmat2 axes = scalingBy({tile.flipsX ? -1 : 1, tile.flipsY ? -1 : 1}) *
                            (tile.flipsDiagonally ? glm::dmat2(0, 1, 1, 0) : glm::dmat2(1)) *
                            scalingBy(scale);
    const glm::dvec2 half = (tile.flipsDiagonally ? glm::dvec2(box.y, box.x) : box) / 2.0;
    return {tileset.offset * scale + glm::dvec2(half.x, -half.y) - axes * size / 2.0, axes};
}

Ring placedInLevel(Ring ring, const TiledFrame& toLevel, const SourceLocation& place)
{
    for (glm::dvec2& point : ring) {
        // Rounded, a quarter turn is exact. Adding 0 turns -0 into 0.
        point = glm::round(toLevel(point) * 1e6) / 1e6 + 0.0;
        if (!(std::abs(point.x) < SideShape::farthest && std::abs(point.y) < SideShape::farthest))
            throw Error{place, fmt::format("this reaches {} tiles or more from the map's corner, the limit",
                                           SideShape::farthest)};
    }
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    return ring;
}

/// A box whose corners are quarters of an ellipse.
Ring roundedBox(const glm::dvec2& size, const glm::dvec2& radii)
{
    constexpr int sidesAQuarter = 6;
    constexpr std::array<glm::dvec2, 4> corners{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    Ring ring;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const glm::dvec2 centre = size / 2.0 + corners[quarter] * (size / 2.0 - radii);
        for (int i = 0; i <= sidesAQuarter; ++i) {
            const double angle = (quarter + static_cast<double>(i) / sidesAQuarter) * std::numbers::pi / 2;
            ring.push_back(centre + radii * glm::dvec2(std::cos(angle), std::sin(angle)));
        }
    }
    return ring;
}

Ring ownOutlineOf(const TiledObject& object)
{
    if (object.form == TiledObject::Form::Polygon || object.form == TiledObject::Form::Polyline)
        return object.points;
    if (object.size.x == 0 || object.size.y == 0)
        return {{0, 0}, object.size};
    if (object.form == TiledObject::Form::Rectangle)
        return rectangleRing({0, 0}, object.size);
    return roundedBox(object.size, (object.form == TiledObject::Form::Ellipse
                                        ? object.size
                                        : glm::dvec2(std::min(object.size.x, object.size.y))) /
                                       2.0);
}

std::vector<Ring> stripAlong(const Ring& line)
{
    constexpr double thickness = 0.0625;
    std::vector<Ring> parts;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const glm::dvec2 a = line[i - 1];
        const glm::dvec2 b = line[i];
        const bool isSteep = std::abs(b.y - a.y) > 4 * std::abs(b.x - a.x);
        const glm::dvec2 near = isSteep ? glm::dvec2(-thickness / 2, 0) : glm::dvec2(0);
        const glm::dvec2 far = isSteep ? glm::dvec2(thickness / 2, 0) : glm::dvec2(0, -thickness);
        parts.push_back({a + near, b + near, b + far, a + far});
    }
    return parts;
}

} // namespace

TiledFrame frameOfLayer(const TiledMap& map, const TiledLayer& layer)
{
    return TiledFrame{{0, map.size.y}, scalingBy(glm::dvec2(1, -1) / map.tileSize)} *
           TiledFrame{layer.offset};
}

TiledFrame frameOfCell(const TiledMap& map, const TiledLayer::Cell& cell)
{
    const Tileset& tileset = *cell.tile.tileset;
    return TiledFrame{glm::dvec2(cell.at.x, cell.at.y + 1) * map.tileSize} *
           frameOfTile(cell.tile,
                       tileset.fillsCells ? map.tileSize : glm::dvec2(tileset.sizeOf(cell.tile.id)));
}

TiledFrame frameOfTileObject(const TiledObject& object)
{
    const Tileset& tileset = *object.tile.tileset;
    const glm::dvec2 own = tileset.sizeOf(object.tile.id);
    const glm::dvec2 size{object.size.x != 0 ? object.size.x : own.x,
                          object.size.y != 0 ? object.size.y : own.y};
    return frameOfObject(object) * TiledFrame{(glm::dvec2(0, 1) - tileset.alignment) * size} *
           frameOfTile(object.tile, size);
}

Ring outlineOfBox(const glm::dvec2& size, const TiledFrame& toLevel, const SourceLocation& place)
{
    return placedInLevel(rectangleRing({0, 0}, size), toLevel, place);
}

std::vector<Ring> outlinesOf(const TiledObject& object, const TiledFrame& toLevel)
{
    if (object.form >= TiledObject::Form::Text)
        return {};
    Ring ring = placedInLevel(ownOutlineOf(object), toLevel * frameOfObject(object), object.place);
    const bool isClosed = ring.size() > 3 && ring.front() == ring.back();
    if (isClosed)
        ring.pop_back();
    if (ring.size() < 3 || (object.form == TiledObject::Form::Polyline && !isClosed))
        return stripAlong(ring);
    return {ring};
}

double signedAreaOf(const Ring& ring)
{
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        twice += crossOf(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

std::vector<std::vector<Ring>> mergedOutlines(std::vector<Ring> outlines)
{
    std::vector<SideShape> shapes(outlines.size());
    for (std::size_t i = 0; i < outlines.size(); ++i)
        shapes[i].rings.push_back(std::move(outlines[i]));
    std::vector<std::pair<double, Ring>> rings;
    for (Ring& ring : unitedRings(shapes, {SideShape::Kind::Solid}))
        rings.emplace_back(signedAreaOf(ring), std::move(ring));
    // From the smallest up, a hole comes before its outline, and is in no outline between them.
    std::ranges::stable_sort(rings, {}, [](const auto& entry) { return std::abs(entry.first); });
    std::vector<std::vector<Ring>> polygons;
    std::multimap<double, std::pair<double, Ring>> holesByPoint;
    for (auto& [area, ring] : rings) {
        if (area < 0) {
            const glm::dvec2 along = glm::normalize(ring[1] - ring[0]);
            const glm::dvec2 beside = (ring[0] + ring[1]) / 2.0 + glm::dvec2(-along.y, along.x) * 1e-6;
            holesByPoint.emplace(beside.x, std::pair(beside.y, std::move(ring)));
            continue;
        }
        SideShape polygon{.rings = {std::move(ring)}};
        const FlatSegment box = polygon.bounds();
        for (auto hole = holesByPoint.lower_bound(box.from.x);
             hole != holesByPoint.end() && hole->first < box.to.x;) {
            const double y = hole->second.first;
            if (y > box.from.y && y < box.to.y &&
                isInsideRings(std::span(polygon.rings).first(1), {hole->first, y}))
                polygon.rings.push_back(std::move(holesByPoint.extract(hole++).mapped().second));
            else
                ++hole;
        }
        polygons.push_back(std::move(polygon.rings));
    }
    std::ranges::reverse(polygons);
    return polygons;
}

} // namespace waywright
