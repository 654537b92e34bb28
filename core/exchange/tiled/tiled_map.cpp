#include "core/exchange/tiled/tiled_map.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/encoding/srgb.h"
#include "core/exchange/tiled/distinct_names.h"
#include "core/exchange/tiled/tile_data.h"

#include <fmt/core.h>

#include <charconv>

namespace waywright {

namespace {

constexpr std::int64_t farthestTiledCell = 100000;
constexpr std::int64_t widestTiledImage = 1 << 20;
constexpr std::int64_t lastTileId = (1 << 28) - 1;
constexpr std::size_t mostTiledCells = 1 << 26;
constexpr std::size_t mostPlacedTiles = 1 << 23;

int pixelsIn(const TiledNode& node, std::string_view key, int fallback = 0)
{
    return static_cast<int>(node.whole(key, 0, widestTiledImage, fallback));
}

/// Of RRGGBB or AARRGGBB, with or without a `#`.
std::optional<std::uint32_t> colorIn(const TiledNode& node, std::string_view key)
{
    std::string_view digits = node.text(key);
    digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
    std::uint32_t color = 0;
    if (digits.size() < 6 ||
        std::from_chars(digits.data(), digits.data() + digits.size(), color, 16).ec != std::errc())
        return std::nullopt;
    return digits.size() == 6 ? color | 0xff000000 : color;
}

TiledImage readTiledImage(const TiledNode& node)
{
    TiledImage image{.size = {pixelsIn(node, "imagewidth"), pixelsIn(node, "imageheight")},
                     .place = node.place()};
    if (!node.text("image").empty())
        image.file = node.pathIn("image");
    if (const auto color = colorIn(node, "transparentcolor"))
        image.transparentColor = *color & 0xffffff;
    return image;
}

Ring readTiledPoints(const TiledNode& node, std::string_view key)
{
    Ring points;
    for (const std::string_view pair : splitIntoWords(node.text(key))) {
        const std::vector<std::string_view> parts = splitAt(pair, ',');
        const auto x = parseNumber(parts.front());
        const auto y = parseNumber(parts.back());
        if (parts.size() != 2 || !x || !y)
            node.fail(fmt::format("a point of a {} is two numbers, as in 16,-8; not '{:.40}'", key, pair));
        points.emplace_back(*x, *y);
    }
    return points;
}

/// All but its tile, over what it has, which may be a template's.
void readObjectShape(const TiledNode& node, TiledObject& object)
{
    using enum TiledObject::Form;
    readLabels(node, object.labels);
    object.at = {node.number("x"), node.number("y")};
    object.size = {node.number("width", object.size.x), node.number("height", object.size.y)};
    object.rotation = node.number("rotation", object.rotation);
    object.isVisible = node.flag("visible", object.isVisible);
    object.place = node.place();
    if (node.has("polygon") || node.has("polyline")) {
        object.form = node.has("polygon") ? Polygon : Polyline;
        object.points = readTiledPoints(node, node.has("polygon") ? "polygon" : "polyline");
    } else if (node.flag("ellipse") || node.flag("capsule")) {
        object.form = node.flag("ellipse") ? Ellipse : Capsule;
    } else if (node.flag("point") || node.child("text") != nullptr) {
        object.form = node.flag("point") ? Point : Text;
    }
}

glm::dvec2 alignmentOf(std::string_view name)
{
    if (name == "unspecified")
        return {0, 1};
    const auto share = [](bool isFirst, bool isLast) {
        return 0.5 - (isFirst ? 0.5 : 0) + (isLast ? 0.5 : 0);
    };
    return {share(name.ends_with("left"), name.ends_with("right")),
            share(name.starts_with("top"), name.starts_with("bottom"))};
}

TiledNode readFileNamedBy(const TiledNode& node, std::string_view key, std::string_view kind)
{
    if (!isFile(node.pathIn(key)))
        node.fail(fmt::format("the {} {} is missing; put it there, or open the map in Tiled and locate it",
                              kind, textOf(node.pathIn(key))));
    return readTiledFile(node.pathIn(key), kind);
}

class TiledMapReader {
public:
    explicit TiledMapReader(Progress* progress) : m_progress(progress) {}

    TiledMap read(const TiledNode& root) &&
    {
        if (const std::string_view orientation = root.text("orientation", "orthogonal");
            orientation != "orthogonal")
            root.fail(fmt::format("this map is {:.20}{}; Waywright imports only orthogonal maps", orientation,
                                  orientation == "staggered" ? " isometric" : ""));
        m_map.size = {root.whole("width", 0, farthestTiledCell), root.whole("height", 0, farthestTiledCell)};
        m_map.tileSize = {root.whole("tilewidth", 1, widestTiledImage),
                          root.whole("tileheight", 1, widestTiledImage)};
        m_map.isInfinite = root.flag("infinite");
        m_map.place = root.place();
        const std::string_view order = root.text("renderorder");
        m_map.drawingOrder = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
        if (const auto color = colorIn(root, "backgroundcolor"); color && *color >> 24 > 0)
            m_map.background = *color & 0xffffff;
        TiledLabels labels;
        readLabels(root, labels);
        m_map.properties = std::move(labels.properties);
        m_firstIds = readTilesets(root);
        readLayers(root, {});
        m_map.files = filesRead();
        return std::move(m_map);
    }

private:
    using TilesetsByFirstId = std::map<std::int64_t, const Tileset*>;

    [[nodiscard]] std::vector<Path> filesRead() const
    {
        std::vector<Path> files;
        files.reserve(m_externalTilesets.size() + m_templates.size());
        for (const auto& [file, tileset] : m_externalTilesets)
            files.push_back(file);
        for (const auto& [file, object] : m_templates)
            files.push_back(file);
        return files;
    }

    TilesetsByFirstId readTilesets(const TiledNode& owner)
    {
        TilesetsByFirstId tilesets;
        for (const TiledNode& node : owner.children) {
            if (node.name == "tileset")
                tilesets[node.whole("firstgid", 1, lastTileId)] =
                    node.has("source") ? externalTileset(node) : readTileset(node);
        }
        return tilesets;
    }

    const Tileset* externalTileset(const TiledNode& node)
    {
        const Tileset*& known = m_externalTilesets[node.pathIn("source")];
        if (known == nullptr)
            known = readTileset(readFileNamedBy(node, "source", "tileset"));
        return known;
    }

    const Tileset* readTileset(const TiledNode& node)
    {
        Tileset& tileset = *m_map.tilesets.emplace_back(std::make_unique<Tileset>());
        readLabels(node, tileset.labels);
        tileset.sheet = readTiledImage(node);
        tileset.tileSize = {pixelsIn(node, "tilewidth"), pixelsIn(node, "tileheight")};
        if (tileset.tileSize.x == 0 || tileset.tileSize.y == 0)
            tileset.tileSize = m_map.tileSize;
        tileset.margin = pixelsIn(node, "margin");
        tileset.spacing = pixelsIn(node, "spacing");
        tileset.columns = pixelsIn(node, "columns",
                                   (tileset.sheet.size.x - tileset.margin + tileset.spacing) /
                                       (tileset.tileSize.x + tileset.spacing));
        if (const TiledNode* offset = node.child("tileoffset"))
            tileset.offset = {offset->number("x"), offset->number("y")};
        tileset.alignment = alignmentOf(node.text("objectalignment", "unspecified"));
        tileset.fillsCells = node.text("tilerendersize") == "grid";
        tileset.keepsAspect = node.text("fillmode") == "preserve-aspect-fit";
        for (const TiledNode& tile : node.children) {
            if (tile.name == "tile")
                readTile(tile, tileset.tiles[static_cast<int>(tile.whole("id", 0, lastTileId))]);
        }
        return &tileset;
    }

    void readTile(const TiledNode& node, Tileset::Tile& tile)
    {
        readLabels(node, tile.labels);
        if (node.has("image")) {
            tile.image = readTiledImage(node);
            tile.corner = {pixelsIn(node, "x"), pixelsIn(node, "y")};
            tile.size = {pixelsIn(node, "width", tile.image.size.x),
                         pixelsIn(node, "height", tile.image.size.y)};
        }
        // XML has the frames inside it, and JSON has it once for each.
        if (const TiledNode* animation = node.child("animation"))
            tile.firstFrame = (animation->children.empty() ? *animation : animation->children.front())
                                  .whole("tileid", 0, lastTileId, node.whole("id", 0, lastTileId));
        if (const TiledNode* group = node.child("objectgroup")) {
            for (const TiledNode& object : group->children) {
                if (object.name == "object" && !object.has("gid"))
                    tile.collision.push_back(readObject(object));
            }
            std::erase_if(tile.collision,
                          [](const TiledObject& object) { return object.form >= TiledObject::Form::Tile; });
        }
    }

    static PlacedTile tileWithId(std::uint32_t globalId, const TilesetsByFirstId& tilesets,
                                 const TiledNode& node)
    {
        // The fourth flag turns hexagons. Tiled keeps it when a map stops being hexagonal.
        const std::int64_t id = globalId & lastTileId;
        const auto after = tilesets.upper_bound(id);
        if (after == tilesets.begin())
            node.fail(fmt::format("the tile {} is in none of the file's tilesets", id));
        const auto& [firstId, tileset] = *std::prev(after);
        return {tileset, static_cast<int>(id - firstId), (globalId >> 31 & 1) != 0, (globalId >> 30 & 1) != 0,
                (globalId >> 29 & 1) != 0};
    }

    static void readObjectOver(const TiledNode& node, const TilesetsByFirstId& tilesets, TiledObject& object)
    {
        readObjectShape(node, object);
        const auto globalId = static_cast<std::uint32_t>(node.whole("gid", 0, UINT32_MAX, 0));
        if ((globalId & lastTileId) != 0) {
            object.form = TiledObject::Form::Tile;
            object.tile = tileWithId(globalId, tilesets, node);
        }
    }

    TiledObject readObject(const TiledNode& node)
    {
        TiledObject object = node.has("template") ? templateOf(node) : TiledObject();
        readObjectOver(node, m_firstIds, object);
        // Old maps have no points, and mark a spot with an object of no size.
        if (object.form == TiledObject::Form::Rectangle && object.size == glm::dvec2(0))
            object.form = TiledObject::Form::Point;
        return object;
    }

    const TiledObject& templateOf(const TiledNode& instance)
    {
        // It is listed before it is read, so that a tileset which leads back to it comes to an end.
        const auto [known, isNew] = m_templates.try_emplace(instance.pathIn("template"));
        if (isNew) {
            const TiledNode root = readFileNamedBy(instance, "template", "template");
            const TiledNode* object = root.child("object");
            if (object == nullptr)
                root.fail("this template has no object");
            readObjectOver(*object, readTilesets(root), known->second);
        }
        return known->second;
    }

    void readCells(const TiledNode& node, const TiledNode& holder, TiledLayer& layer)
    {
        const glm::ivec2 corner{holder.whole("x", -farthestTiledCell, farthestTiledCell, 0),
                                holder.whole("y", -farthestTiledCell, farthestTiledCell, 0)};
        const auto width =
            static_cast<std::size_t>(holder.whole("width", 0, farthestTiledCell, m_map.size.x));
        const std::size_t count = width * holder.whole("height", 0, farthestTiledCell, m_map.size.y);
        m_cellCount += count;
        if (m_cellCount > mostTiledCells)
            holder.fail(
                fmt::format("the map's layers have more than {} cells in all, the limit", mostTiledCells));
        reportTiledProgress(m_progress, -1);
        // Counted first, so that a layer that is refused takes no memory.
        forEachTileIn(node, holder, count, [&](std::size_t /*cell*/, std::uint32_t globalId) {
            if ((globalId & lastTileId) != 0 && ++m_tileCount > mostPlacedTiles)
                holder.fail(fmt::format("the map has more than {} tiles, the limit", mostPlacedTiles));
        });
        forEachTileIn(node, holder, count, [&](std::size_t cell, std::uint32_t globalId) {
            if ((globalId & lastTileId) != 0)
                layer.cells.push_back({corner + glm::ivec2(cell % width, cell / width),
                                       tileWithId(globalId, m_firstIds, holder)});
        });
    }

    void readContent(const TiledNode& node, TiledLayer& layer)
    {
        for (const TiledNode& child : node.children) {
            if (child.name == "chunk")
                readCells(node, child, layer);
            else if (child.name == "object")
                layer.objects.push_back(readObject(child));
        }
        if (node.name == "layer" && node.child("chunk") == nullptr && (node.has("data") || !m_map.isInfinite))
            readCells(node, node, layer);
        std::ranges::stable_sort(
            layer.cells, {}, [](const TiledLayer::Cell& cell) { return std::pair(cell.at.y, cell.at.x); });
        if (node.text("draworder") != "index")
            std::ranges::stable_sort(layer.objects, {},
                                     [](const TiledObject& object) { return object.at.y; });
        layer.image = readTiledImage(node);
        layer.repeatsImage = {node.flag("repeatx"), node.flag("repeaty")};
    }

    void readLayers(const TiledNode& owner, const TiledLayer& group)
    {
        for (const TiledNode& node : owner.children) {
            if (node.name == unknownTiledLayer)
                node.fail(
                    fmt::format("a layer's type is tilelayer, objectgroup, imagelayer or group, not '{:.20}'",
                                node.text("type")));
            if (node.name != "layer" && node.name != "objectgroup" && node.name != "imagelayer" &&
                node.name != "group")
                continue;
            TiledLayer layer = group;
            readLabels(node, *layer.labels.emplace(layer.labels.begin()));
            layer.name += trimmed(node.text("name")).empty() ? "layer" : trimmed(node.text("name"));
            layer.offset += glm::dvec2(node.number("offsetx"), node.number("offsety"));
            layer.opacity *= std::clamp(node.number("opacity", 1), 0.0, 1.0);
            const std::uint32_t tint = colorIn(node, "tintcolor").value_or(0xffffffff);
            layer.tint *= channelsOf(tint);
            layer.opacity *= (tint >> 24) / 255.0;
            layer.isVisible = layer.isVisible && node.flag("visible", true);
            layer.hasParallax =
                layer.hasParallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1;
            layer.place = node.place();
            if (node.name == "group") {
                layer.name += '/';
                readLayers(node, layer);
            } else {
                layer.name = m_layerNames.take(layer.name);
                readContent(node, layer);
                m_map.layers.push_back(std::move(layer));
            }
        }
    }

    Progress* m_progress;
    TiledMap m_map;
    TilesetsByFirstId m_firstIds;
    std::map<Path, const Tileset*> m_externalTilesets;
    std::map<Path, TiledObject> m_templates;
    DistinctNames m_layerNames;
    std::size_t m_cellCount = 0;
    std::size_t m_tileCount = 0;
};

} // namespace

const Tileset::Tile& Tileset::tile(int id) const
{
    static const Tile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

glm::ivec2 Tileset::sizeOf(int id) const
{
    const glm::ivec2 own = tile(id).size;
    return own.x > 0 && own.y > 0 ? own : tileSize;
}

TiledMap readTiledMap(const Path& path, Progress* progress)
{
    return TiledMapReader(progress).read(readTiledFile(path, "map"));
}

void reportTiledProgress(Progress* progress, double share)
{
    if (!proceed(progress, share, 1.0))
        throw Error{{}, "cancelled"};
}

} // namespace waywright
