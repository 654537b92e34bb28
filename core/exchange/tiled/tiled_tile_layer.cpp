#include "core/exchange/tiled/tiled_tile_layer.h"

#include "core/exchange/encoding/srgb.h"

namespace waywright {

std::optional<SideShape> shapeOfTileLayer(const TiledMap& map, const TiledLayer& layer,
                                          TiledPictures& pictures)
{
    const TiledFrame toLevel = frameOfLayer(map, layer);
    glm::ivec2 low(INT_MAX);
    glm::ivec2 high(INT_MIN);
    for (const TiledLayer::Cell& cell : layer.cells) {
        low = glm::min(low, cell.at);
        high = glm::max(high, cell.at);
    }
    const glm::ivec2 first = glm::mix(high, low, glm::greaterThan(map.drawingOrder, glm::ivec2(0)));
    TileLayer tiles{.step = map.drawingOrder * glm::ivec2(1, -1),
                    .tint = colorOfChannels(layer.tint),
                    .opacity = layer.opacity};
    std::map<std::tuple<const Tileset*, int, bool, bool, bool>, std::optional<std::uint32_t>> numbers;
    for (const auto& [at, tile] : layer.cells) {
        const auto [known, isNew] =
            numbers.try_emplace({tile.tileset, tile.id, tile.flipsX, tile.flipsY, tile.flipsDiagonally});
        if (isNew) {
            // A cell's corner is its bottom left, which for this one is at 0, 0.
            TileLayer::Tile picture = pictures.layerTileOf(tile, TiledFrame{{0, 0}, toLevel.axes} *
                                                                     frameOfCell(map, {{0, -1}, tile}));
            if (!picture.image.file.empty()) {
                known->second = static_cast<std::uint32_t>(tiles.tiles.size());
                tiles.tiles.push_back(std::move(picture));
            }
        }
        if (const glm::ivec2 place = (at - first) * map.drawingOrder; known->second)
            tiles.cells.push_back({place.x, place.y, *known->second});
    }
    if (tiles.cells.empty())
        return std::nullopt;
    std::ranges::sort(tiles.cells, {},
                      [](const TileLayer::Cell& cell) { return std::pair(cell.row, cell.column); });
    const auto outlineFrom = [&](const glm::ivec2& corner, const glm::ivec2& size) {
        return outlineOfBox(glm::dvec2(size) * map.tileSize,
                            toLevel * TiledFrame{glm::dvec2(corner) * map.tileSize}, layer.place);
    };
    tiles.corner = outlineFrom(first + glm::ivec2(0, 1), {1, 1}).front();
    return SideShape{.kind = SideShape::Kind::Backdrop,
                     .rings = {outlineFrom(low, high - low + 1)},
                     .tileLayer = std::move(tiles)};
}

} // namespace waywright
