#pragma once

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

    /// As the map says, or else as a PNG does; 0 if neither does.
    glm::ivec2 sizeOf(const TiledImage& image);

    /// Of each image that the map names, whether or not a shape shows it.
    void warnOfMissing(const TiledMap& map);

private:
    struct Source {
        std::shared_ptr<const std::string> bytes;
        glm::ivec2 size{0};
        std::vector<std::uint8_t> pixels; ///< RGBA; empty unless it is a PNG.
        bool isWarnedOf = false;
    };

    Source& sourceOf(const TiledImage& image);
    void warn(const TiledImage& image, std::string_view problem);
    ShapeImage partOf(const TiledImage& image, const glm::ivec2& corner, const glm::ivec2& size,
                      double opacity);

    std::vector<Error>& m_warnings;
    std::map<Path, Source> m_sources;
    std::map<std::tuple<const TiledImage*, int, int, double>, ShapeImage> m_parts;
};

} // namespace waywright
