#include "core/exchange/tiled/tiled_pictures.h"

#include "core/geometry/lattice.h"
#include "core/level/level.h"
#include "core/worlds/side/shape_format.h"

#include <fmt/core.h>
#include <png.h>

namespace waywright {

namespace {

/// A map can name any file, and only pictures are to be copied into a project.
bool looksLikeImage(std::string_view bytes)
{
    constexpr std::array<std::string_view, 5> signatures{"\x89PNG", "\xff\xd8\xff", "GIF8", "BM", "RIFF"};
    return std::ranges::any_of(signatures, [&](std::string_view start) { return bytes.starts_with(start); });
}

std::vector<std::uint8_t> pixelsOfPng(const std::string& bytes, glm::ivec2& size)
{
    constexpr std::uint64_t mostPixels = 1 << 26;
    png_image image{.version = PNG_IMAGE_VERSION};
    std::vector<std::uint8_t> pixels;
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0 &&
        std::uint64_t{image.width} * image.height <= mostPixels) {
        image.format = PNG_FORMAT_RGBA;
        size = {image.width, image.height};
        pixels.resize(std::size_t{4} * image.width * image.height);
        if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0)
            pixels.clear();
    }
    png_image_free(&image);
    return pixels;
}

std::string pngOfPixels(const std::vector<std::uint8_t>& pixels, const glm::uvec2& size)
{
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = size.x, .height = size.y, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(length, '\0');
    png_image_write_to_memory(&image, bytes.data(), &length, 0, pixels.data(), 0, nullptr);
    bytes.resize(length);
    return bytes;
}

ShapeImage laidOver(ShapeImage image, const glm::dvec2& size, const TiledFrame& toLevel)
{
    if (image.file.empty())
        return image;
    const auto rounded = [](const auto& value) { return glm::round(value * 1e6) / 1e6 + 0.0; };
    const glm::dvec2 bottom = toLevel.axes[0] * size.x;
    // Of the two ways to say it, a mirrored image is plainer than one that is turned over.
    const glm::dvec2 along = glm::normalize(bottom.x < -1e-9 ? -bottom : bottom);
    image.corner = rounded(toLevel({0, size.y}));
    image.size = rounded(glm::dvec2(glm::dot(along, bottom), crossOf(along, toLevel.axes[1] * -size.y)));
    image.angle = rounded(glm::degrees(std::atan2(along.y, along.x)));
    const auto fits = [](double length) {
        return std::abs(length) > 0 && std::abs(length) <= SideShape::farthest;
    };
    return fits(image.size.x) && fits(image.size.y) ? image : ShapeImage();
}

} // namespace

ShapeImage TiledPictures::imageOf(const PlacedTile& tile, double opacity, const TiledFrame& toLevel)
{
    const Tileset& tileset = *tile.tileset;
    const glm::ivec2 size = tileset.sizeOf(tile.id);
    if (const Tileset::Tile& own = tileset.tile(tile.id); !own.image.file.empty())
        return laidOver(partOf(own.image, own.corner, own.size.x > 0 ? own.size : sizeOf(own.image), opacity),
                        size, toLevel);
    if (tileset.sheet.file.empty())
        return {};
    const glm::ivec2 stride = size + tileset.spacing;
    const int columns = std::max(
        1, tileset.columns > 0 ? tileset.columns
                               : (sizeOf(tileset.sheet).x - tileset.margin + tileset.spacing) / stride.x);
    const glm::dvec2 corner =
        glm::dvec2(glm::ivec2(tile.id % columns, tile.id / columns)) * glm::dvec2(stride) +
        static_cast<double>(tileset.margin);
    return laidOver(partOf(tileset.sheet, glm::min(corner, 1e9), size, opacity), size, toLevel);
}

ShapeImage TiledPictures::imageOf(const TiledImage& image, double opacity, const TiledFrame& toLevel)
{
    return laidOver(partOf(image, {0, 0}, sizeOf(image), opacity), sizeOf(image), toLevel);
}

glm::ivec2 TiledPictures::sizeOf(const TiledImage& image)
{
    return image.size.x > 0 && image.size.y > 0 ? image.size : sourceOf(image).size;
}

void TiledPictures::warnOfMissing(const TiledMap& map)
{
    const auto check = [&](const TiledImage& image) {
        if (!image.file.empty() && !isFile(image.file))
            warn(image, "is missing");
    };
    for (const auto& tileset : map.tilesets) {
        check(tileset->sheet);
        for (const auto& [id, tile] : tileset->tiles)
            check(tile.image);
    }
    for (const TiledLayer& layer : map.layers)
        check(layer.image);
}

void TiledPictures::warn(const TiledImage& image, std::string_view problem)
{
    if (!std::exchange(m_sources[image.file].isWarnedOf, true))
        m_warnings.push_back({image.place, fmt::format("the image {} {}; the level does without it",
                                                       textOf(image.file), problem)});
}

TiledPictures::Source& TiledPictures::sourceOf(const TiledImage& image)
{
    const auto [known, isNew] = m_sources.try_emplace(image.file);
    Source& source = known->second;
    if (!isNew)
        return source;
    auto bytes = readFile(image.file, Plan::largestImage);
    if (!bytes) {
        warn(image, fmt::format("cannot be read ({})", bytes.error().message));
    } else if (!looksLikeImage(*bytes)) {
        warn(image, "is not a PNG, JPEG, GIF, BMP or WebP file");
    } else {
        source.pixels = pixelsOfPng(*bytes, source.size);
        source.bytes = std::make_shared<std::string>(std::move(*bytes));
    }
    return source;
}

ShapeImage TiledPictures::partOf(const TiledImage& image, const glm::ivec2& corner, const glm::ivec2& size,
                                 double opacity)
{
    const auto [known, isNew] = m_parts.try_emplace({&image, corner.x, corner.y, opacity});
    ShapeImage& part = known->second;
    const Source& source = sourceOf(image);
    if (!isNew || !source.bytes)
        return part;
    const bool isWhole = corner == glm::ivec2(0) && size == sizeOf(image);
    const glm::ivec2 taken = isWhole ? source.size : size;
    if (isWhole && (source.pixels.empty() || (opacity == 1 && !image.transparentColor))) {
        part.bytes = source.bytes;
    } else if (source.pixels.empty() || glm::any(glm::greaterThan(corner + taken, source.size))) {
        warn(image,
             source.pixels.empty() ? "is no PNG that a tile can be cut from" : "is too small for its tiles");
        return part;
    } else {
        std::vector<std::uint8_t> pixels;
        pixels.reserve(std::size_t{4} * taken.x * taken.y);
        for (int i = 0; i < taken.x * taken.y; ++i) {
            const std::uint8_t* pixel =
                &source.pixels[std::size_t{4} *
                               ((corner.y + i / taken.x) * source.size.x + corner.x + i % taken.x)];
            const bool isKeyedOut = image.transparentColor ==
                                    static_cast<std::uint32_t>(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            pixels.insert(pixels.end(), pixel, pixel + 3);
            pixels.push_back(static_cast<std::uint8_t>(isKeyedOut ? 0 : std::lround(pixel[3] * opacity)));
        }
        part.bytes = std::make_shared<std::string>(pngOfPixels(pixels, taken));
    }
    part.file = shapeImageFileFor(textOf(image.file), *part.bytes);
    return part;
}

} // namespace waywright
