#include "core/worlds/side/shape_format.h"

#include "core/base/hash.h"
#include "core/storage/fields/place_format.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/fields/variable_format.h"
#include "core/storage/files/files.h"
#include "core/worlds/side/image_format.h"

#include <fmt/core.h>

#include <map>

namespace waywright {

namespace {

Ring readRing(const Field& list)
{
    Ring ring;
    for (const Field& point : list.items())
        ring.push_back(readFlatPoint(point));
    if (ring.size() < 3)
        list.fail("an outline or a hole needs three points or more, as in [[0, 0], [4, 0], [4, 2]]");
    return ring;
}

Data writeRing(const Ring& ring)
{
    // A long one has a line for each point, so that moving a point changes one short line.
    constexpr std::size_t mostOnOneLine = 6;
    Data list = ring.size() <= mostOnOneLine ? Data::flowList() : Data::list();
    for (const glm::dvec2& point : ring)
        list.append(dataOfFlatPoint(point));
    return list;
}

SideShape readShape(const Field& item)
{
    item.allowKeys(
        {"name", "kind", "outline", "holes", "color", "image", "properties", "tile_layer", "outlined"});
    SideShape shape;
    shape.name = item.required("name").text();
    const std::size_t kind = item["kind"].choice(SideShape::kindNames);
    shape.kind = static_cast<SideShape::Kind>(kind);
    shape.rings.push_back(readRing(item.required("outline")));
    for (const Field& hole : item["holes"].items())
        shape.rings.push_back(readRing(hole));
    shape.color = readColor(item["color"], SideShape::usualColors[kind]);
    shape.image = readShapeImage(item["image"]);
    shape.properties = readProperties(item);
    shape.tileLayer = readTileLayer(item["tile_layer"]);
    shape.isOutlined = item["outlined"].boolean();
    shape.origin = item.origin();
    return shape;
}

} // namespace

std::vector<SideShape> readShapes(const Field& list)
{
    std::vector<SideShape> shapes;
    std::map<std::string, int> lines;
    for (const Field& item : list.items()) {
        const SideShape& shape = shapes.emplace_back(readShape(item));
        if (const auto [first, isNew] = lines.try_emplace(shape.name, shape.origin.line); !isNew)
            item["name"].fail(fmt::format("the shape on line {} is also named '{}'; rename one",
                                          first->second, shape.name));
    }
    return shapes;
}

Data writeShapes(const std::vector<SideShape>& shapes)
{
    Data list = Data::list();
    for (const SideShape& shape : shapes) {
        Data map = Data::map();
        map.add("name", Data::ofText(shape.name))
            .add("kind",
                 Data::ofText(std::string(SideShape::kindNames[static_cast<std::size_t>(shape.kind)])))
            .add("color", writeColor(shape.color));
        if (!shape.image.file.empty())
            map.add("image", writeShapeImage(shape.image));
        if (shape.isOutlined)
            map.add("outlined", Data::ofBoolean(true));
        Data holes = Data::list();
        for (const Ring& ring : shape.rings) {
            if (&ring == &shape.rings.front())
                map.add("outline", writeRing(ring));
            else
                holes.append(writeRing(ring));
        }
        map.addUnlessEmpty("holes", std::move(holes)).addUnlessEmpty("properties", shape.properties);
        if (shape.hasTiles())
            map.add("tile_layer", writeTileLayer(shape.tileLayer));
        list.append(std::move(map));
    }
    return list;
}

std::string shapeImageFileFor(std::string_view name, std::string_view bytes)
{
    std::string plain(name.substr(name.find_last_of('/') + 1));
    std::ranges::replace_if(
        plain,
        [](unsigned char letter) {
            return letter < ' ' ||
                   std::string_view("\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
        },
        '_');
    const std::string hash = fmt::format("-{:016x}", Hasher().addBytes(bytes).value());
    const std::string stem = textOf(pathOf(plain).stem());
    return fmt::format("{}{}{}{}", shapeImageFolder, stem, stem.ends_with(hash) ? "" : hash,
                       textOf(pathOf(plain).extension()));
}

} // namespace waywright
