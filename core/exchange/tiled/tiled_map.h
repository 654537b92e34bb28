#pragma once

#include "core/base/data.h"
#include "core/base/progress.h"
#include "core/exchange/tiled/tiled_labels.h"
#include "core/geometry/flat_polygon.h"
#include "core/storage/files/files.h"

#include <map>
#include <memory>

namespace waywright {

// A Tiled map with its tilesets and templates read in. Lengths are pixels, and y is down.

struct TiledImage {
    Path file;          ///< Empty for none.
    glm::ivec2 size{0}; ///< 0 if the map does not say.
    std::optional<std::uint32_t> transparentColor;
    SourceLocation place;
};

struct Tileset;

/// A tile as a cell or an object shows it. The diagonal flip comes first.
struct PlacedTile {
    const Tileset* tileset = nullptr;
    int id = 0;
    bool flipsX = false;
    bool flipsY = false;
    bool flipsDiagonally = false;
};

struct TiledObject {
    /// The last two cover nothing.
    enum class Form { Rectangle, Ellipse, Capsule, Polygon, Polyline, Tile, Text, Point };

    Form form = Form::Rectangle;
    TiledLabels labels;
    glm::dvec2 at{0};
    glm::dvec2 size{0};
    double rotation = 0; ///< Degrees clockwise, about `at`.
    bool isVisible = true;
    Ring points; ///< From `at`.
    PlacedTile tile;
    SourceLocation place;
};

struct Tileset {
    struct Tile {
        TiledLabels labels;
        TiledImage image; ///< Only in a collection of images, as are the next two.
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
        std::vector<TiledObject> collision; ///< From its top left.
        std::optional<int> firstFrame;      ///< The tile that it shows, if it is animated.
    };

    TiledLabels labels;
    TiledImage sheet;
    glm::ivec2 tileSize{1};
    int margin = 0;
    int spacing = 0;
    int columns = 0;
    glm::dvec2 offset{0};
    glm::dvec2 alignment{0,
                         1}; ///< Where an object's place is in it, as shares of its size from its top left.
    bool fillsCells = false; ///< Whether a layer draws its tiles at the map's size, and not at their own.
    bool keepsAspect = false;
    std::map<int, Tile> tiles; ///< Only those that it says something about.

    [[nodiscard]] const Tile& tile(int id) const;
    [[nodiscard]] glm::ivec2 sizeOf(int id) const;
};

struct TiledLayer {
    struct Cell {
        glm::ivec2 at{0};
        PlacedTile tile;
    };

    std::string name;                ///< With its groups, and no other layer's.
    std::vector<TiledLabels> labels; ///< Its own, and then its groups' from the inside out.
    glm::dvec2 offset{0};
    double opacity = 1;
    glm::dvec3 tint{1};
    bool isVisible = true;
    bool hasParallax = false;
    std::vector<Cell> cells;          ///< Row by row, and none that is empty.
    std::vector<TiledObject> objects; ///< In the order in which they are drawn.
    TiledImage image;
    glm::bvec2 repeatsImage{false};
    SourceLocation place;
};

struct TiledMap {
    glm::ivec2 size{0}; ///< In tiles.
    glm::dvec2 tileSize{1};
    bool isInfinite = false;
    glm::ivec2 drawingOrder{1}; ///< -1 where columns or rows are drawn from the last to the first.
    std::optional<std::uint32_t> background;
    std::vector<Path> files; ///< Its external tilesets and templates.
    Data properties;
    std::vector<std::unique_ptr<Tileset>> tilesets;
    std::vector<TiledLayer> layers; ///< The lowest first. Groups are dissolved.
    SourceLocation place;
};

/// It throws an `Error` for a map that cannot be read, or is not orthogonal.
TiledMap readTiledMap(const Path& path, Progress* progress);

/// Throws an `Error` if the work is cancelled.
void reportTiledProgress(Progress* progress, double share);

} // namespace waywright
