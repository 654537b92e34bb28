#pragma once

#include "core/exchange/tiled/tiled_map.h"

namespace waywright {

/// Where one set of coordinates lies in another.
struct TiledFrame {
    glm::dvec2 origin{0};
    glm::dmat2 axes{1};

    [[nodiscard]] glm::dvec2 operator()(const glm::dvec2& point) const { return origin + axes * point; }
    [[nodiscard]] TiledFrame operator*(const TiledFrame& inner) const
    {
        return {(*this)(inner.origin), axes * inner.axes};
    }
};

/// From a layer's pixels to a side view, where a tile is a unit, y is up, and the map's bottom left is at 0,
/// 0.
TiledFrame frameOfLayer(const TiledMap& map, const TiledLayer& layer);

// From a tile's own pixels to its layer's.
TiledFrame frameOfCell(const TiledMap& map, const TiledLayer::Cell& cell);
TiledFrame frameOfTileObject(const TiledObject& object);

/// The rectangle from 0, 0 to `size`, in the level. This and the next throw an `Error` beyond a level's
/// limits.
Ring outlineOfBox(const glm::dvec2& size, const TiledFrame& toLevel, const SourceLocation& place);

/// For any object but a tile, outlines that together cover it. A line becomes a thin strip, whose top it is.
std::vector<Ring> outlinesOf(const TiledObject& object, const TiledFrame& toLevel);

/// Positive if it turns left.
double signedAreaOf(const Ring& ring);

/// What the outlines cover, as polygons that each have an outline and then its holes.
std::vector<std::vector<Ring>> mergedOutlines(std::vector<Ring> outlines);

} // namespace waywright
