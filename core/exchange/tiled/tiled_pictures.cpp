#include "core/exchange/tiled/tiled_pictures.h"

#include "core/geometry/lattice.h"
#include "core/level/level.h"
#include "core/worlds/side/shape_format.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// A map can name any file, and only pictures are to be copied into a project.
bool looksLikeImage(std::string_view bytes)
{
    constexpr std::array<std::string_view, 5> signatures{"\x89PNG", "\xff\xd8\xff", "GIF8", "BM", "RIFF"};
    return std::ranges::any_of(signatures, [&](std::string_view start) { return bytes.starts_with(start); });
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

TiledPictures::Cutting TiledPictures::cuttingOf(const Tileset& tileset, int id)
{
    id = tileset.tile(id).firstFrame.value_or(id);
    if (const Tileset::Tile& own = tileset.tile(id); !own.image.file.empty())
        return {&own.image, own.corner, own.size.x > 0 ? own.size : sizeOf(own.image)};
    if (tileset.sheet.file.empty())
        return {};
    const glm::ivec2 stride = tileset.tileSize + tileset.spacing;
    const int columns = std::max(
        1, tileset.columns > 0 ? tileset.columns
                               : (sizeOf(tileset.sheet).x - tileset.margin + tileset.spacing) / stride.x);
    const glm::dvec2 corner = glm::dvec2(glm::ivec2(id % columns, id / columns)) * glm::dvec2(stride) +
                              static_cast<double>(tileset.margin);
    return {&tileset.sheet, glm::min(corner, 1e9), tileset.tileSize};
}

ShapeImage TiledPictures::imageOf(const PlacedTile& tile, double opacity, const TiledFrame& toLevel)
{
    const auto [image, corner, size] = cuttingOf(*tile.tileset, tile.id);
    return image != nullptr
               ? laidOver(partOf(*image, corner, size, opacity), tile.tileset->sizeOf(tile.id), toLevel)
               : ShapeImage();
}

TileLayer::Tile TiledPictures::layerTileOf(const PlacedTile& tile, const TiledFrame& toLevel)
{
    const auto [image, corner, size] = cuttingOf(*tile.tileset, tile.id);
    if (image == nullptr)
        return {};
    const ShapeImage whole = partOf(*image, {0, 0}, sizeOf(*image), 1);
    const glm::ivec2 extent =
        sourceOf(*image).bitmap.pixels.empty() ? sizeOf(*image) : sourceOf(*image).bitmap.size;
    const bool isWhole = corner == glm::ivec2(0) && size == sizeOf(*image);
    if (whole.bytes && !isWhole && glm::any(glm::greaterThan(corner + size, extent))) {
        warn(*image, "is too small for some of its tiles");
        return {};
    }
    return {laidOver(whole, tile.tileset->sizeOf(tile.id), toLevel),
            isWhole ? glm::ivec4(0) : glm::ivec4(corner, size)};
}

std::vector<Path> TiledPictures::files() const
{
    std::vector<Path> all;
    all.reserve(m_sources.size());
    for (const auto& [file, source] : m_sources)
        all.push_back(file);
    return all;
}

ShapeImage TiledPictures::imageOf(const TiledImage& image, double opacity, const TiledFrame& toLevel)
{
    return laidOver(partOf(image, {0, 0}, sizeOf(image), opacity), sizeOf(image), toLevel);
}

glm::ivec2 TiledPictures::sizeOf(const TiledImage& image)
{
    return image.size.x > 0 && image.size.y > 0 ? image.size : sourceOf(image).bitmap.size;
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
        source.bitmap = decodeBitmap(*bytes).value_or(Bitmap());
        source.bytes = std::make_shared<std::string>(std::move(*bytes));
    }
    return source;
}

ShapeImage TiledPictures::partOf(const TiledImage& image, const glm::ivec2& corner, const glm::ivec2& size,
                                 double opacity)
{
    const auto [known, isNew] = m_parts.try_emplace({&image, corner.x, corner.y, size.x, size.y, opacity});
    ShapeImage& part = known->second;
    const Source& source = sourceOf(image);
    if (!isNew || !source.bytes)
        return part;
    const Bitmap& sheet = source.bitmap;
    const bool isWhole = corner == glm::ivec2(0) && size == sizeOf(image);
    Path name = image.file;
    Bitmap cut{isWhole ? sheet.size : size};
    if (isWhole && (sheet.pixels.empty() || (opacity == 1 && !image.transparentColor))) {
        part.bytes = source.bytes;
    } else if (glm::any(glm::greaterThan(corner + cut.size, sheet.size))) {
        warn(image,
             sheet.pixels.empty() ? "is not one that a tile can be cut from" : "is too small for its tiles");
        return part;
    } else {
        for (int i = 0; i < cut.size.x * cut.size.y; ++i) {
            Bitmap::Pixel& pixel =
                cut.pixels.emplace_back(sheet.at(corner.x + i % cut.size.x, corner.y + i / cut.size.x));
            const bool isKeyedOut =
                image.transparentColor == static_cast<std::uint32_t>(pixel.r << 16 | pixel.g << 8 | pixel.b);
            pixel.a = static_cast<std::uint8_t>(isKeyedOut ? 0 : std::lround(pixel.a * opacity));
        }
        part.bytes = std::make_shared<std::string>(pngOf(cut));
        name.replace_extension(".png");
    }
    part.file = shapeImageFileFor(textOf(name), *part.bytes);
    return part;
}

} // namespace waywright
