#include "core/worlds/voxel/scenery_format.h"

#include "core/storage/fields/place_format.h"
#include "core/storage/fields/value_format.h"
#include "core/storage/fields/variable_format.h"
#include "core/storage/files/files.h"

#include <fmt/core.h>

#include <charconv>

namespace waywright {
namespace {

constexpr std::array<std::string_view, 3> blockableNames{"movement", "sight", "sound"};
constexpr std::array blockables{&Prop::blocksMovement, &Prop::blocksSight, &Prop::blocksSound};

Door readDoor(const Field& map)
{
    map.allowKeys({"open", "opens_on", "closes_on", "admits"});
    Door door{map["open"].boolean(), map["opens_on"].text(), map["closes_on"].text()};
    for (const Field& team : map["admits"].items())
        door.admits.push_back(team.text());
    return door;
}

Prop readProp(const Field& item)
{
    item.allowKeys(
        {"name", "at", "size", "rotation", "color", "blocks", "walkable", "door", "places", "properties"});
    Prop prop{.name = item.required("name").text(),
              .at = readPointWithin(item.required("at"), {}, VoxelMap::limits.min.x, VoxelMap::limits.max.x),
              .size = readPointWithin(item["size"], glm::dvec3(1), Prop::thinnest, Prop::largest),
              .rotation = readPointWithin(item["rotation"], glm::dvec3(0), -3600, 3600),
              .color = readColor(item["color"], Prop().color),
              .door = item.has("door") ? std::optional(readDoor(item["door"])) : std::nullopt,
              .properties = readProperties(item),
              .origin = item.origin(),
              .isWalkable = item["walkable"].boolean()};
    prop.places = readNamedPlaces(item["places"], PlaceStyle::Coordinates);
    if (prop.isWalkable && prop.door)
        item["walkable"].fail("nobody can stand on a door; remove 'walkable' or 'door'");
    for (const auto blocks : blockables)
        prop.*blocks = !item.has("blocks");
    for (const Field& what : item["blocks"].items())
        prop.*blockables[what.choice(blockableNames)] = true;
    return prop;
}

} // namespace

std::vector<Prop> readProps(const Field& list)
{
    std::vector<Prop> props;
    std::map<std::string, int> lines;
    for (const Field& item : list.items()) {
        const Prop& prop = props.emplace_back(readProp(item));
        if (const auto [first, isNew] = lines.try_emplace(prop.name, prop.origin.line); !isNew)
            item["name"].fail(
                fmt::format("the prop on line {} is also named '{}'; rename one", first->second, prop.name));
    }
    return props;
}

Data writeProps(const std::vector<Prop>& props)
{
    Data list = Data::list();
    for (const Prop& prop : props) {
        Data blocks = Data::flowList();
        for (std::size_t i = 0; i < blockables.size(); ++i) {
            if (prop.*blockables[i])
                blocks.append(Data::ofText(std::string(blockableNames[i])));
        }
        Data map = Data::map();
        map.add("name", Data::ofText(prop.name))
            .add("at", dataOfPoint(prop.at))
            .add("size", dataOfPoint(prop.size))
            .add("rotation", dataOfPoint(prop.rotation))
            .add("color", writeColor(prop.color))
            .add("blocks", std::move(blocks));
        if (prop.isWalkable && !prop.door)
            map.add("walkable", Data::ofBoolean(true));
        if (const auto& door = prop.door)
            map.add("door", Data::map()
                                .add("open", Data::ofBoolean(door->startsOpen))
                                .addUnlessEmpty("opens_on", Data::ofText(door->opensOn))
                                .addUnlessEmpty("closes_on", Data::ofText(door->closesOn))
                                .addUnlessEmpty("admits", dataOfTexts(door->admits)));
        list.append(map.addUnlessEmpty("places", writeNamedPlaces(prop.places, PlaceStyle::Coordinates))
                        .addUnlessEmpty("properties", prop.properties));
    }
    return list;
}

std::vector<Plan> readPlans(const Field& map)
{
    constexpr double farthest = 65536;
    std::vector<Plan> plans;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"image", "x", "z", "width", "depth", "opacity", "shown"});
        plans.push_back(
            {.name = entry.key(),
             .file = entry.required("image").text(),
             .corner = {entry["x"].number(0, -farthest, farthest), entry["z"].number(0, -farthest, farthest)},
             .size = {entry.required("width").number(1, 1, farthest),
                      entry.required("depth").number(1, 1, farthest)},
             .opacity = entry["opacity"].number(Plan().opacity, 0, 1),
             .isShown = entry["shown"].boolean(true),
             .origin = entry["image"].origin()});
        if (!staysInside(plans.back().file))
            entry["image"].fail(
                "a plan's image must be inside the level's folder, named with '/' and no '..'");
    }
    return plans;
}

Data writePlans(const std::vector<Plan>& plans)
{
    Data map = Data::map();
    for (const Plan& plan : plans)
        map.add(plan.name, Data::map()
                               .add("image", Data::ofText(plan.file))
                               .add("x", Data::ofNumber(plan.corner.x))
                               .add("z", Data::ofNumber(plan.corner.y))
                               .add("width", Data::ofNumber(plan.size.x))
                               .add("depth", Data::ofNumber(plan.size.y))
                               .add("opacity", Data::ofNumber(plan.opacity))
                               .add("shown", Data::ofBoolean(plan.isShown)));
    return map;
}

} // namespace waywright
