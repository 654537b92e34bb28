#include "core/exchange/tiled/tiled_side_view.h"

#include "core/exchange/tiled/distinct_names.h"
#include "core/exchange/tiled/tiled_tile_layer.h"
#include "core/level/templates.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/worlds/side/side_kind.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// The outlines of one kind in a layer of tiles. Boxes that share a whole side are joined as they come, which
/// leaves the general union far less to do.
class TileOutlines {
public:
    /// Row by row, from the top.
    void addBox(const Ring& ring)
    {
        const FlatSegment box = SideShape{.rings = {ring}}.bounds();
        if (m_row && m_row->to.x == box.from.x && m_row->from.y == box.from.y && m_row->to.y == box.to.y) {
            m_row->to.x = box.to.x;
            return;
        }
        endRow();
        m_row = box;
    }

    void add(Ring outline) { m_others.push_back(std::move(outline)); }

    std::vector<Ring> take()
    {
        endRow();
        for (const FlatSegment& box : m_boxes)
            m_others.push_back(rectangleRing(box.from, box.to));
        return std::move(m_others);
    }

private:
    void endRow()
    {
        if (!m_row)
            return;
        const auto [above, isNew] = m_lowestByEnds.try_emplace({m_row->from.x, m_row->to.x});
        if (!isNew && m_boxes[above->second].from.y == m_row->to.y) {
            m_boxes[above->second].from.y = m_row->from.y;
        } else {
            above->second = m_boxes.size();
            m_boxes.push_back(*m_row);
        }
        m_row.reset();
    }

    std::optional<FlatSegment> m_row;
    std::vector<FlatSegment> m_boxes;
    std::map<std::pair<double, double>, std::size_t> m_lowestByEnds;
    std::vector<Ring> m_others;
};

class SideViewBuilder {
public:
    /// With no `pictures`, all is drawn in plain colours.
    SideViewBuilder(const TiledMap& map, const TiledRoles& roles, TiledPictures* pictures)
        : m_map(map), m_roles(roles), m_pictures(pictures)
    {
    }

    void addBackground()
    {
        if (!m_map.background || m_map.size.x * m_map.size.y == 0)
            return;
        add("background", {.kind = SideShape::Kind::Backdrop, .rings = {rectangleRing({0, 0}, m_map.size)}});
        m_shapes.back().color = *m_map.background;
    }

    void addLayer(const TiledLayer& layer)
    {
        const std::size_t before = m_shapes.size();
        const bool isDrawn = addTiles(layer);
        addCells(layer, layer.isVisible && !isDrawn);
        for (const TiledObject& object : layer.objects)
            addObject(layer, object);
        if (!layer.image.file.empty() && layer.isVisible && m_pictures != nullptr)
            addImage(layer);
        // Tiles whose sheet is missing keep their plain colours.
        for (SideShape& shape : std::span(m_shapes).subspan(before))
            shape.isOutlined = !hasPicture(shape) && (isDrawn || layer.cells.empty() || !layer.isVisible);
    }

    std::vector<SideShape> finish() &&
    {
        if (m_tileCount == 0) {
            for (SideShape& shape : m_shapes)
                shape.isOutlined = false;
        }
        // With no picture, a backdrop is a flat colour, which must not hide what an agent meets.
        const auto isLowest = [](const SideShape& shape) {
            return shape.kind == SideShape::Kind::Backdrop && !hasPicture(shape) && !shape.isOutlined;
        };
        const auto first = std::ranges::find_if(
            m_shapes, [](const SideShape& shape) { return shape.kind != SideShape::Kind::Backdrop; });
        std::stable_partition(first, m_shapes.end(), isLowest);
        return std::move(m_shapes);
    }

private:
    static bool hasPicture(const SideShape& shape) { return shape.hasTiles() || !shape.image.file.empty(); }

    static const std::string& stemOf(const TiledLayer& layer)
    {
        return layer.labels.front().name.empty() ? layer.name : layer.labels.front().name;
    }

    /// False if the layer is not drawn with its tiles.
    bool addTiles(const TiledLayer& layer)
    {
        if (m_pictures == nullptr || !layer.isVisible || layer.cells.empty())
            return false;
        if (m_tileCount + layer.cells.size() > TileLayer::mostCells) {
            m_pictures->warn(
                {layer.place, fmt::format("a level draws at most {} tiles, so '{}' is in plain colours",
                                          TileLayer::mostCells, layer.name)});
            return false;
        }
        auto shape = shapeOfTileLayer(m_map, layer, *m_pictures);
        if (!shape)
            return false;
        m_tileCount += layer.cells.size();
        m_bytesToSave += 8 * shape->tileLayer.cells.size() + 200 * shape->tileLayer.tiles.size();
        shape->properties = propertiesOf(layer.labels.front());
        add(stemOf(layer) + "_tiles", std::move(*shape));
        return true;
    }

    void add(const std::string& stem, SideShape shape)
    {
        // A little more than `writeShapes` takes, as the level must fit in a file that can be opened again.
        m_bytesToSave += 100 + stem.size() + (shape.image.file.empty() ? 0 : 100 + shape.image.file.size()) +
                         60 * shape.properties.children.size();
        for (const Ring& ring : shape.rings)
            m_bytesToSave += 32 * ring.size();
        if (m_bytesToSave > largestYamlFile)
            throw Error{m_map.place, fmt::format("this map has too many corners for a level's file of {} "
                                                 "MiB; hide the layers that are only drawn, or split the map",
                                                 largestYamlFile >> 20)};
        shape.name = m_names.take(stem);
        shape.color = SideShape::usualColors[static_cast<std::size_t>(shape.kind)];
        m_shapes.push_back(std::move(shape));
    }

    void addCells(const TiledLayer& layer, bool withBackdrops)
    {
        using enum SideShape::Kind;
        const TiledFrame toLevel = frameOfLayer(m_map, layer);
        // A ladder is climbed along its middle, so each column is one of its own.
        std::map<std::pair<SideShape::Kind, int>, TileOutlines> groups;
        for (const TiledLayer::Cell& cell : layer.cells) {
            const auto groupOf = [&](SideShape::Kind kind) -> TileOutlines& {
                return groups[{kind, kind == Ladder ? cell.at.x : 0}];
            };
            const SideShape::Kind kind = m_roles.kindOf(layer, cell.tile);
            if (kind == Backdrop && !withBackdrops)
                continue;
            const TiledFrame frame = toLevel * frameOfCell(m_map, cell);
            const std::vector<TiledObject>& parts = cell.tile.tileset->tile(cell.tile.id).collision;
            if (parts.empty() || kind == Backdrop) {
                groupOf(kind).addBox(
                    outlineOfBox(cell.tile.tileset->sizeOf(cell.tile.id), frame, layer.place));
                continue;
            }
            for (const TiledObject& part : parts) {
                for (Ring& outline : outlinesOf(part, frame))
                    groupOf(m_roles.kindOfPart(part, kind)).add(std::move(outline));
            }
        }
        for (auto& [key, outlines] : groups) {
            for (std::vector<Ring>& rings : mergedOutlines(outlines.take()))
                add(stemOf(layer), {.kind = key.first, .rings = std::move(rings)});
        }
    }

    void addOutlines(const std::string& stem, SideShape shape, const std::vector<Ring>& outlines)
    {
        // One that is alone keeps its points as they were drawn.
        for (std::vector<Ring>& rings :
             outlines.size() == 1 ? std::vector<std::vector<Ring>>{outlines} : mergedOutlines(outlines)) {
            shape.rings = std::move(rings);
            if (shape.rings.front().size() >= 3)
                add(stem, shape);
        }
    }

    void addObject(const TiledLayer& layer, const TiledObject& object)
    {
        constexpr auto backdrop = SideShape::Kind::Backdrop;
        SideShape shape{.kind = m_roles.kindOf(layer, object)};
        const bool isShown = layer.isVisible && object.isVisible;
        if (shape.kind == backdrop && !isShown)
            return;
        TiledLabels labels = object.labels;
        if (object.form == TiledObject::Form::Tile)
            inheritLabels(labels, object.tile.tileset->tile(object.tile.id).labels);
        const std::string& called = labels.name.empty() ? labels.type : labels.name;
        const std::string& stem = called.empty() ? layer.name : called;
        shape.properties = propertiesOf(labels);
        if (object.form != TiledObject::Form::Tile) {
            addOutlines(stem, shape, outlinesOf(object, frameOfLayer(m_map, layer)));
            return;
        }
        const TiledFrame frame = frameOfLayer(m_map, layer) * frameOfTileObject(object);
        const Tileset& tileset = *object.tile.tileset;
        const Ring box = outlineOfBox(tileset.sizeOf(object.tile.id), frame, object.place);
        if (isShown && m_pictures != nullptr)
            shape.image = m_pictures->imageOf(object.tile, layer.opacity, frame);
        const std::vector<TiledObject>& parts = tileset.tile(object.tile.id).collision;
        if (parts.empty() || shape.kind == backdrop) {
            addOutlines(stem, shape, {box});
            return;
        }
        if (!shape.image.file.empty())
            addOutlines(stem + "_picture", {.kind = backdrop, .image = shape.image}, {box});
        const SideShape::Kind whole = shape.kind;
        for (const TiledObject& part : parts) {
            shape.kind = m_roles.kindOfPart(part, whole);
            addOutlines(stem, shape, outlinesOf(part, frame));
        }
    }

    void addImage(const TiledLayer& layer)
    {
        TiledFrame frame = frameOfLayer(m_map, layer);
        SideShape shape{.kind = SideShape::Kind::Backdrop,
                        .image = m_pictures->imageOf(layer.image, layer.opacity, frame)};
        if (shape.image.file.empty())
            return;
        glm::dvec2 size = m_pictures->sizeOf(layer.image);
        for (int axis = 0; axis < 2; ++axis) {
            if (layer.repeatsImage[axis]) {
                frame.origin[axis] = axis == 0 ? 0 : m_map.size.y;
                size[axis] = m_map.size[axis] * m_map.tileSize[axis];
            }
        }
        addOutlines(layer.name, shape, {outlineOfBox(size, frame, layer.place)});
    }

    const TiledMap& m_map;
    const TiledRoles& m_roles;
    TiledPictures* m_pictures;
    std::size_t m_tileCount = 0; ///< Of those that are drawn.
    std::vector<SideShape> m_shapes;
    DistinctNames m_names;
    std::size_t m_bytesToSave = 0;
};

} // namespace

Level sideViewOf(const TiledMap& map, const TiledRoles& roles, TiledPictures& pictures, Progress* progress)
{
    SideViewBuilder builder(map, roles, &pictures);
    builder.addBackground();
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        reportTiledProgress(progress, static_cast<double>(i) / static_cast<double>(map.layers.size()));
        builder.addLayer(map.layers[i]);
    }
    return {.agent = jumperAgent().name, .ground = sideGround(std::move(builder).finish())};
}

std::vector<SideShape> plainShapesOf(const TiledMap& map, const TiledLayer& layer, const TiledRoles& roles)
{
    SideViewBuilder builder(map, roles, nullptr);
    builder.addLayer(layer);
    return std::move(builder).finish();
}

} // namespace waywright
