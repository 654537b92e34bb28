#pragma once

#include "core/exchange/encoding/bitmap.h"
#include "core/exchange/tiled/tiled_outlines.h"
#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// Makes the images of shapes from a map's. One that cannot be had gives no image, and a warning.
class TiledPictures {
public:
    explicit TiledPictures(std::vector<Error>& warnings) : m_warnings(warnings) {}

    /// `toLevel` is from its pixels.
    ShapeImage imageOf(const PlacedTile& tile, double opacity, const TiledFrame& toLevel);
    ShapeImage imageOf(const TiledImage& image, double opacity, const TiledFrame& toLevel);

    /// For a layer of tiles, which shows parts of whole sheets. `toLevel` is as above.
    TileLayer::Tile layerTileOf(const PlacedTile& tile, const TiledFrame& toLevel);

    /// Those that it has read, or looked for.
    [[nodiscard]] std::vector<Path> files() const;

    /// As the map says, or else as the image does; 0 if neither does.
    glm::ivec2 sizeOf(const TiledImage& image);

    void warn(Error warning) { m_warnings.push_back(std::move(warning)); }

    /// Of each image that the map names, whether or not a shape shows it.
    void warnOfMissing(const TiledMap& map);

private:
    struct Source {
        std::shared_ptr<const std::string> bytes;
        Bitmap bitmap; ///< Empty if only the editor can decode it.
        bool isWarnedOf = false;
    };

    struct Cutting {
        const TiledImage* image;
        glm::ivec2 corner;
        glm::ivec2 size;
    };

    /// Where a tile's picture is; with no image if it has none.
    Cutting cuttingOf(const Tileset& tileset, int id);
    Source& sourceOf(const TiledImage& image);
    void warn(const TiledImage& image, std::string_view problem);
    ShapeImage partOf(const TiledImage& image, const glm::ivec2& corner, const glm::ivec2& size,
                      double opacity);

    std::vector<Error>& m_warnings;
    std::map<Path, Source> m_sources;
    std::map<std::tuple<const TiledImage*, int, int, int, int, double>, ShapeImage> m_parts;
};

} // namespace waywright
