#include "core/formats/levels/scenery_format.h"

#include "core/formats/behaviors/variable_format.h"
#include "core/formats/files/files.h"

#include <fmt/core.h>

#include <charconv>

namespace waywright {
namespace {

constexpr std::array<std::string_view, 3> blockableNames{"movement", "sight", "sound"};
constexpr std::array blockables{&Prop::blocksMovement, &Prop::blocksSight, &Prop::blocksSound};
constexpr std::array<std::string_view, 2> audienceNames{"everyone", "entrant"};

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
    item.allowKeys({"name", "at", "size", "rotation", "color", "blocks", "door", "properties"});
    Prop prop{.name = item.required("name").text(),
              .at = readPointWithin(item.required("at"), {}, VoxelMap::limits.min.x, VoxelMap::limits.max.x),
              .size = readPointWithin(item["size"], glm::dvec3(1), Prop::thinnest, Prop::largest),
              .rotation = readPointWithin(item["rotation"], glm::dvec3(0), -3600, 3600),
              .color = readColor(item["color"], Prop().color),
              .door = item.has("door") ? std::optional(readDoor(item["door"])) : std::nullopt,
              .properties = readProperties(item),
              .origin = item.origin()};
    for (const auto blocks : blockables)
        prop.*blocks = !item.has("blocks");
    for (const Field& what : item["blocks"].items())
        prop.*blockables[what.choice(blockableNames)] = true;
    return prop;
}

Zone readBoxZone(const Field& entry, PlaceStyle style)
{
    refuseKeys(entry, {"at", "radius"},
               "is only for zones on planets; this one is a box, with 'from' and 'to'");
    if (style == PlaceStyle::Flat)
        refuseKeys(entry, {"cost"},
                   "is only for zones of voxel levels; in a side view a path costs its time");
    entry.allowKeys({"from", "to", "cost", "event", "team", "tells", "properties"});
    CellBox box = CellBox::spanning(cellAt(readPlace(entry.required("from"), style)),
                                    cellAt(readPlace(entry.required("to"), style)));
    if (style == PlaceStyle::Flat)
        box.min.z = -1;
    return {.box = box, .cost = entry["cost"].number(1, Material::lowestCost, Material::highestCost)};
}

Data writeBoxZone(const Zone& zone, PlaceStyle style)
{
    Data entry = Data::map()
                     .add("from", dataOfPlace(zone.box.min, style))
                     .add("to", dataOfPlace(zone.box.max - 1, style));
    if (zone.cost != 1 && style != PlaceStyle::Flat)
        entry.add("cost", Data::ofNumber(zone.cost));
    return entry;
}

Zone readRoundZone(const Field& entry)
{
    refuseKeys(entry, {"from", "to", "cost"},
               "is only for zones of voxel levels; on a planet a zone is a circle, with 'at' and 'radius'");
    entry.allowKeys({"at", "radius", "event", "team", "tells", "properties"});
    return {.centre = readDegrees(entry.required("at")),
            .radius = entry.required("radius").number(0, 0, Structure::largest)};
}

Data writeRoundZone(const Zone& zone)
{
    return Data::map().add("at", dataOfDegrees(zone.centre)).add("radius", Data::ofNumber(zone.radius));
}

} // namespace

glm::dvec3 readPointWithin(const Field& field, const glm::dvec3& fallback, double lowest, double highest)
{
    const glm::dvec3 point = field.isEmpty() ? fallback : field.point();
    for (const Field& part : field.items())
        std::ignore = part.number(0, lowest, highest);
    return point;
}

Data dataOfTexts(const std::vector<std::string>& texts)
{
    Data list = Data::flowList();
    for (const std::string& text : texts)
        list.append(Data::ofText(text));
    return list;
}

std::uint32_t readColor(const Field& field, std::uint32_t fallback)
{
    // An unquoted colour is a comment, which leaves its key empty: only a missing key gets the fallback.
    if (field.key().empty())
        return fallback;
    const std::string text = field.text();
    std::uint32_t color = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, color, 16).ptr != end)
        field.failAsNot("a colour in quotes, as in \"#88aa66\"");
    return color;
}

Data writeColor(std::uint32_t color)
{
    return Data::ofText(fmt::format("#{:06x}", color));
}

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
        if (const auto& door = prop.door)
            map.add("door", Data::map()
                                .add("open", Data::ofBoolean(door->startsOpen))
                                .addUnlessEmpty("opens_on", Data::ofText(door->opensOn))
                                .addUnlessEmpty("closes_on", Data::ofText(door->closesOn))
                                .addUnlessEmpty("admits", dataOfTexts(door->admits)));
        list.append(map.addUnlessEmpty("properties", prop.properties));
    }
    return list;
}

std::vector<Zone> readZones(const Field& map, PlaceStyle style)
{
    std::vector<Zone> zones;
    for (const Field& entry : map.entries()) {
        Zone& zone = zones.emplace_back(style == PlaceStyle::Degrees ? readRoundZone(entry)
                                                                     : readBoxZone(entry, style));
        zone.name = entry.key();
        zone.event = entry["event"].text();
        zone.team = entry["team"].text();
        zone.tellsEveryone = entry["tells"].choice(audienceNames) == 0;
        zone.properties = readProperties(entry);
    }
    return zones;
}

Data writeZones(const std::vector<Zone>& zones, PlaceStyle style)
{
    Data map = Data::map();
    for (const Zone& zone : zones) {
        Data entry = style == PlaceStyle::Degrees ? writeRoundZone(zone) : writeBoxZone(zone, style);
        entry.addUnlessEmpty("event", Data::ofText(zone.event))
            .addUnlessEmpty("team", Data::ofText(zone.team));
        if (!zone.tellsEveryone)
            entry.add("tells", Data::ofText(std::string(audienceNames.back())));
        map.add(zone.name, entry.addUnlessEmpty("properties", zone.properties));
    }
    return map;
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
