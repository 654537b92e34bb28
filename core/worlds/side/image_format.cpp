#include "core/worlds/side/image_format.h"

#include "core/base/text.h"
#include "core/storage/fields/place_format.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/files/files.h"

#include <fmt/core.h>

#include <charconv>

namespace waywright {

namespace {

constexpr int widestTileLayer = 1 << 20;

ShapeImage readImageKeys(const Field& field)
{
    ShapeImage image;
    const Field file = field.data().isCollection() ? field.required("file") : field;
    image.file = file.text();
    if (!staysInside(image.file))
        file.fail("a shape's image must be inside the level's folder, named with '/' and no '..'");
    if (!field["corner"].isEmpty())
        image.corner = readFlatPoint(field["corner"]);
    if (!field["size"].isEmpty())
        image.size = readFlatPoint(field["size"]);
    if (image.size.x == 0 || image.size.y == 0)
        field["size"].fail("an image's width and height cannot be 0");
    image.angle = field["angle"].number(0, -widestHeading, widestHeading);
    return image;
}

TileLayer::Tile readLayerTile(const Field& map)
{
    map.allowKeys({"file", "part", "corner", "size", "angle"});
    TileLayer::Tile tile{readImageKeys(map)};
    const std::vector<Field> part = map["part"].items();
    if (!map["part"].isEmpty() && part.size() != 4)
        map["part"].fail("a part is its left, top, width and height in pixels, as in [32, 0, 16, 16]");
    for (int i = 0; i < std::ssize(part); ++i)
        tile.part[i] = part[i].integer(0, 0, widestTileLayer);
    return tile;
}

/// Numbers of tiles, from 1, with 0 for none. `3*7` is three of the tile 7.
void readTileRow(const Field& field, int row, TileLayer& layer)
{
    const std::string text = field.text();
    int column = 0;
    for (const std::string_view word : splitIntoWords(text)) {
        const auto numberIn = [&](std::string_view digits, std::size_t highest) {
            std::uint32_t number = 0;
            const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
            if (error != std::errc() || end != digits.data() + digits.size() || number > highest)
                field.fail(fmt::format("a row has numbers of tiles from 0 to {}, or runs such as 3*1, and at "
                                       "most {} columns; not '{:.20}'",
                                       layer.tiles.size(), widestTileLayer, word));
            return number;
        };
        const std::size_t star = word.find('*');
        const auto count = static_cast<int>(
            numberIn(star == std::string_view::npos ? "1" : word.substr(0, star), widestTileLayer - column));
        const std::uint32_t tile = numberIn(word.substr(star + 1), layer.tiles.size());
        if (tile > 0 && layer.cells.size() + count > TileLayer::mostCells)
            field.fail(fmt::format("a layer has at most {} tiles", TileLayer::mostCells));
        for (int i = 0; i < count && tile > 0; ++i)
            layer.cells.push_back({column + i, row, tile - 1});
        column += count;
    }
}

Data writeTileRows(std::span<const TileLayer::Cell> cells)
{
    Data rows = Data::list();
    int column = 0;
    const auto addRun = [&](int count, std::uint32_t tile) {
        std::string& text = rows.children.back().text;
        if (count > 0)
            text += fmt::format("{}{}{}", text.empty() ? "" : " ", count > 1 ? fmt::format("{}*", count) : "",
                                tile);
        column += count;
    };
    while (!cells.empty()) {
        const TileLayer::Cell first = cells.front();
        for (; std::ssize(rows.children) <= first.row; column = 0)
            rows.append(Data::ofText({}));
        int count = 1;
        while (count < std::ssize(cells) &&
               cells[count] == TileLayer::Cell{first.column + count, first.row, first.tile})
            ++count;
        addRun(first.column - column, 0);
        addRun(count, first.tile + 1);
        cells = cells.subspan(count);
    }
    return rows;
}

} // namespace

ShapeImage readShapeImage(const Field& field)
{
    if (field.data().isCollection())
        field.allowKeys({"file", "corner", "size", "angle"});
    return field.isEmpty() ? ShapeImage() : readImageKeys(field);
}

Data writeShapeImage(const ShapeImage& image)
{
    Data map = Data::flowMap();
    map.add("file", Data::ofText(image.file))
        .add("corner", dataOfFlatPoint(image.corner))
        .add("size", dataOfFlatPoint(image.size));
    if (image.angle != 0)
        map.add("angle", Data::ofNumber(image.angle));
    return map;
}

TileLayer readTileLayer(const Field& map)
{
    map.allowKeys({"corner", "step", "tint", "opacity", "tiles", "rows"});
    TileLayer layer;
    if (!map["corner"].isEmpty())
        layer.corner = readFlatPoint(map["corner"]);
    if (!map["step"].isEmpty())
        layer.step = readFlatPoint(map["step"]);
    layer.tint = readColor(map["tint"], layer.tint);
    layer.opacity = map["opacity"].number(1, 0, 1);
    for (const Field& item : map["tiles"].items())
        layer.tiles.push_back(readLayerTile(item));
    for (int row = 0; const Field& item : map["rows"].items())
        readTileRow(item, row++, layer);
    return layer;
}

Data writeTileLayer(const TileLayer& layer)
{
    Data tiles = Data::list();
    for (const TileLayer::Tile& tile : layer.tiles) {
        Data part = Data::flowList();
        for (int i = 0; i < 4 && tile.part != glm::ivec4(0); ++i)
            part.append(Data::ofNumber(tile.part[i]));
        tiles.append(writeShapeImage(tile.image).addUnlessEmpty("part", std::move(part)));
    }
    Data map = Data::map();
    map.add("corner", dataOfFlatPoint(layer.corner)).add("step", dataOfFlatPoint(layer.step));
    if (layer.tint != TileLayer().tint)
        map.add("tint", writeColor(layer.tint));
    if (layer.opacity != 1)
        map.add("opacity", Data::ofNumber(layer.opacity));
    return map.add("tiles", std::move(tiles)).add("rows", writeTileRows(layer.cells));
}

} // namespace waywright
