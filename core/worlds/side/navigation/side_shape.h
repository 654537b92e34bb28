#pragma once

#include "core/base/data.h"
#include "core/base/result.h"
#include "core/geometry/flat_polygon.h"
#include "core/level/ground.h"

#include <memory>

namespace waywright {

/// An image that repeats over a shape. It is fixed to the level, so shapes that share it meet without a seam.
struct ShapeImage {
    std::string file;                         ///< Relative to the folder of the level's YAML. Empty for none.
    std::shared_ptr<const std::string> bytes; ///< Of that file; null if it could not be read.
    glm::dvec2 corner{0};                     ///< Where the bottom left of one copy lies.
    glm::dvec2 size{4};                       ///< Of one copy. A negative one mirrors it.
    double angle = 0;                         ///< Degrees to the left, about `corner`.

    bool operator==(const ShapeImage&) const = default;
};

/// Pictures on a grid, as a layer of a Tiled map has them.
struct TileLayer {
    static constexpr std::size_t mostCells = 1 << 19;

    struct Tile {
        ShapeImage image;   ///< One copy, placed from the corner of its cell.
        glm::ivec4 part{0}; ///< The left, top, width and height of the pixels that it shows; 0 for all.

        bool operator==(const Tile&) const = default;
    };

    struct Cell {
        int column = 0;
        int row = 0;
        std::uint32_t tile = 0;

        bool operator==(const Cell&) const = default;
    };

    glm::dvec2 corner{0};   ///< Of the cell in column 0 and row 0.
    glm::dvec2 step{1, -1}; ///< To the next column and row.
    std::uint32_t tint = 0xffffff;
    double opacity = 1;
    std::vector<Tile> tiles;
    std::vector<Cell> cells; ///< Row by row, as they are drawn.

    bool operator==(const TileLayer&) const = default;
};

/// A polygon of a side view, where x is to the right and y is up.
struct SideShape {
    enum class Kind : std::uint8_t {
        Solid,
        Platform, ///< Its top holds what comes from above.
        Ladder,   ///< It is climbed along the middle of its bounds, and its top is a platform.
        Hazard,
        Backdrop ///< Only drawn.
    };
    static constexpr std::array<std::string_view, 5> kindNames{"solid", "platform", "ladder", "hazard",
                                                               "backdrop"};
    static constexpr std::array<std::uint32_t, 5> usualColors{0x7b7468, 0xb98a4e, 0xc9a75c, 0xd55e3a,
                                                              0x4a5261};
    static constexpr double farthest = farthestFlatPlace;

    std::string name;
    Kind kind = Kind::Solid;
    std::vector<Ring> rings; ///< The outline, and then its holes.
    std::uint32_t color = usualColors[0];
    ShapeImage image;
    Data properties;
    Origin origin;
    TileLayer tileLayer;     ///< If it has tiles, they are drawn in place of the polygon.
    bool isOutlined = false; ///< Only its edges are drawn, as over tiles.

    [[nodiscard]] bool hasTiles() const { return !tileLayer.tiles.empty(); }

    /// Its own, if it has one, and those of its tiles. `shape` may be const.
    template <typename Shape, typename Visit>
    static void forEachImageOf(Shape& shape, Visit visit)
    {
        if (!shape.image.file.empty())
            visit(shape.image);
        for (auto& tile : shape.tileLayer.tiles)
            visit(tile.image);
    }

    /// The lowest and the highest x and y of its outline.
    [[nodiscard]] FlatSegment bounds() const
    {
        FlatSegment box{glm::dvec2(farthest), glm::dvec2(-farthest)};
        for (const Ring& ring : rings) {
            for (const glm::dvec2& point : ring)
                box = {glm::min(box.from, point), glm::max(box.to, point)};
        }
        return box;
    }

    bool operator==(const SideShape&) const = default;
};

inline Ring rectangleRing(const glm::dvec2& low, const glm::dvec2& high)
{
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

} // namespace waywright
