#include "core/formats/levels/arrangement_format.h"

#include "core/base/named.h"
#include "core/voxel/voxel_map.h"

namespace waywright {
namespace {

constexpr auto keysOfThings =
    std::to_array<std::pair<Subject::Kind, std::string_view>>({{Subject::Kind::Spawn, "spawns"},
                                                               {Subject::Kind::Route, "routes"},
                                                               {Subject::Kind::Zone, "zones"},
                                                               {Subject::Kind::Place, "places"},
                                                               {Subject::Kind::Prop, "props"},
                                                               {Subject::Kind::Link, "links"},
                                                               {Subject::Kind::Seed, "seeds"},
                                                               {Subject::Kind::Structure, "structures"},
                                                               {Subject::Kind::Shape, "shapes"}});

ThingNames readThingNames(const Field& map)
{
    std::vector<std::string> keys;
    std::ranges::transform(keysOfThings, std::back_inserter(keys),
                           [](const auto& each) { return std::string(each.second); });
    map.allowKeys(keys);
    ThingNames names;
    for (const auto& [kind, key] : keysOfThings) {
        for (const Field& item : map[key].items())
            names.insert({kind, item.text()});
    }
    return names;
}

Data writeThingNames(const ThingNames& names)
{
    Data map = Data::map();
    for (const auto& [kind, key] : keysOfThings) {
        Data list = Data::flowList();
        for (const ThingName& thing : names) {
            if (thing.kind == kind)
                list.append(Data::ofText(thing.name));
        }
        map.addUnlessEmpty(std::string(key), std::move(list));
    }
    return map;
}

glm::ivec3 readLinkCorner(const Field& field)
{
    const std::vector<Field> parts = field.items();
    if (parts.size() != 3)
        field.fail("a voxel is three whole numbers, as in [x, y, z]");
    glm::ivec3 corner(0);
    for (int axis = 0; axis < 3; ++axis)
        corner[axis] = parts[axis].integer(0, VoxelMap::limits.min[axis], VoxelMap::limits.max[axis] - 1);
    return corner;
}

} // namespace

Arrangement readArrangement(const Field& map)
{
    map.allowKeys({"groups", "hidden", "locked", "linked_stamps"});
    Arrangement arrangement;
    for (const Field& entry : map["groups"].entries())
        arrangement.groups.push_back({entry.key(), readThingNames(entry)});
    arrangement.hidden = readThingNames(map["hidden"]);
    arrangement.locked = readThingNames(map["locked"]);
    for (const Field& item : map["linked_stamps"].items()) {
        item.allowKeys({"stamp", "from", "to", "mirrored", "turns"});
        arrangement.stamps.push_back(
            {item.required("stamp").text(),
             CellBox::spanning(readLinkCorner(item.required("from")), readLinkCorner(item.required("to"))),
             item["mirrored"].boolean(), item["turns"].integer(0, 0, 3)});
    }
    return arrangement;
}

Data writeArrangement(const Arrangement& arrangement)
{
    Data groups = Data::map();
    for (const ThingGroup& group : arrangement.groups)
        groups.add(group.name, writeThingNames(group.members));
    Data stamps = Data::list();
    for (const StampLink& link : arrangement.stamps) {
        Data item = Data::flowMap()
                        .add("stamp", Data::ofText(link.stamp))
                        .add("from", dataOfPoint(link.box.min))
                        .add("to", dataOfPoint(link.box.max - 1));
        if (link.isMirrored)
            item.add("mirrored", Data::ofBoolean(true));
        if (link.turns != 0)
            item.add("turns", Data::ofNumber(link.turns));
        stamps.append(std::move(item));
    }
    return Data::map()
        .addUnlessEmpty("groups", std::move(groups))
        .addUnlessEmpty("hidden", writeThingNames(arrangement.hidden))
        .addUnlessEmpty("locked", writeThingNames(arrangement.locked))
        .addUnlessEmpty("linked_stamps", std::move(stamps));
}

} // namespace waywright
