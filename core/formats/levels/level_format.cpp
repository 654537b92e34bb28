#include "core/formats/levels/level_format.h"

#include "core/base/named.h"
#include "core/formats/levels/arrangement_format.h"
#include "core/formats/levels/source_format.h"
#include "core/storage/fields/variable_format.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::vector<std::string_view> keysOfKinds()
{
    std::vector<std::string_view> keys;
    for (const LevelKind* kind : levelKinds())
        keys.push_back(kind->blankGround()->traits().key);
    return keys;
}

void allowKeysOfKind(const Field& root, const LevelKind& own)
{
    for (const LevelKind* other : levelKinds()) {
        const Ground::Traits& traits = other->blankGround()->traits();
        if (other != &own)
            refuseKeys(root, other->format().ownKeys(),
                       traits.hasVoxels ? fmt::format("is only for voxel levels, and this is a {}",
                                                      own.blankGround()->traits().noun)
                                        : fmt::format("is only for a level with 'kind: {}'", traits.key));
    }
    std::vector<std::string> keys = own.format().ownKeys();
    keys.insert(keys.begin(), {"format", "name", "kind", "agent", "spawns", "routes", "zones", "places",
                               "properties", "editor", "source"});
    root.allowKeys(keys);
}

std::vector<Spawn> readSpawns(const Field& list, PlaceStyle style)
{
    constexpr int mostWaypoints = 1000000;
    std::vector<Spawn> spawns;
    std::map<std::string, int> lines;
    for (const Field& item : list.items()) {
        item.allowKeys({"name", "behavior", "agent", "team", "at", "facing", "route", "first_waypoint",
                        "variables", "properties"});
        const Spawn& spawn = spawns.emplace_back(
            Spawn{item.required("name").text(), item["behavior"].text(), item["agent"].text(),
                  item["team"].text(), readPlace(item.required("at"), style),
                  item["facing"].number(0, -widestHeading, widestHeading), item["route"].text(),
                  item["first_waypoint"].integer(1, 1, mostWaypoints), readVariables(item["variables"]),
                  readProperties(item), item.origin(), item["behavior"].origin(), item["route"].origin()});
        if (spawn.name.empty())
            item["name"].fail("a spawn needs a name");
        if (const auto [first, isNew] = lines.try_emplace(spawn.name, spawn.origin.line); !isNew)
            item["name"].fail(fmt::format("the spawn on line {} is also named '{}'; rename one",
                                          first->second, spawn.name));
    }
    return spawns;
}

Waypoint readWaypoint(const Field& item, PlaceStyle style)
{
    if (item.data().kind == Data::Kind::List)
        return {.at = readPlace(item, style), .origin = item.origin()};
    item.allowKeys({"at", "wait", "face", "event"});
    return {readPlace(item.required("at"), style), item["wait"].number(0, 0, Transition::longestTime),
            item["face"].text().empty()
                ? std::nullopt
                : std::optional(item["face"].number(0, -widestHeading, widestHeading)),
            item["event"].text(), item.origin()};
}

std::vector<Route> readRoutes(const Field& map, PlaceStyle style)
{
    std::vector<Route> routes;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"mode", "waypoints", "properties"});
        Route& route = routes.emplace_back(
            Route{.name = entry.key(),
                  .mode = static_cast<Route::Mode>(entry["mode"].choice(Route::modeNames)),
                  .properties = readProperties(entry)});
        for (const Field& item : entry["waypoints"].items())
            route.waypoints.push_back(readWaypoint(item, style));
    }
    return routes;
}

Data writeSpawns(const std::vector<Spawn>& spawns, PlaceStyle style)
{
    Data list = Data::list();
    for (const Spawn& spawn : spawns) {
        Data map = Data::map();
        map.add("name", Data::ofText(spawn.name))
            .addUnlessEmpty("behavior", Data::ofText(spawn.behavior))
            .addUnlessEmpty("agent", Data::ofText(spawn.agent))
            .addUnlessEmpty("team", Data::ofText(spawn.team))
            .add("at", dataOfPlace(spawn.at, style))
            .add("facing", Data::ofNumber(spawn.facing))
            .addUnlessEmpty("route", Data::ofText(spawn.route));
        if (spawn.firstWaypoint != 1)
            map.add("first_waypoint", Data::ofNumber(spawn.firstWaypoint));
        list.append(map.addUnlessEmpty("variables", writeVariables(spawn.variables))
                        .addUnlessEmpty("properties", spawn.properties));
    }
    return list;
}

Data writeRoutes(const std::vector<Route>& routes, PlaceStyle style)
{
    Data map = Data::map();
    for (const Route& route : routes) {
        Data waypoints = Data::list();
        for (const Waypoint& waypoint : route.waypoints) {
            Data item = Data::flowMap().add("at", dataOfPlace(waypoint.at, style));
            if (waypoint.wait > 0)
                item.add("wait", Data::ofNumber(waypoint.wait));
            if (waypoint.face)
                item.add("face", Data::ofNumber(*waypoint.face));
            waypoints.append(item.addUnlessEmpty("event", Data::ofText(waypoint.event)));
        }
        map.add(route.name,
                Data::map()
                    .add("mode",
                         Data::ofText(std::string(Route::modeNames[static_cast<std::size_t>(route.mode)])))
                    .add("waypoints", std::move(waypoints))
                    .addUnlessEmpty("properties", route.properties));
    }
    return map;
}

} // namespace

LevelFile readLevel(const Field& root, const std::string& fallbackName)
{
    if (root.has("states"))
        root.fail("this is a behavior; expected a level");
    const LevelKind& kind = *levelKinds()[root["kind"].choice(keysOfKinds())];
    allowKeysOfKind(root, kind);
    // One at a time: GCC 12 destroys members twice if a nested initialiser throws.
    LevelFile file;
    Level& level = file.level;
    level.ground = kind.blankGround();
    const PlaceStyle style = level.traits().placeStyle;
    level.name = root["name"].text(fallbackName);
    level.agent = root["agent"].text(level.agent);
    level.spawns = readSpawns(root["spawns"], style);
    level.routes = readRoutes(root["routes"], style);
    level.zones = readZones(root["zones"], style);
    level.places = readNamedPlaces(root["places"], style);
    level.properties = readProperties(root);
    level.arrangement = readArrangement(root["editor"]);
    level.source = readSource(root["source"]);
    file.groundOrigin = level.origin = root.has("agent") ? root["agent"].origin() : root.origin();
    kind.format().read(root, file);
    return file;
}

Data writeLevel(const LevelFile& file, Data into)
{
    const Level& level = file.level;
    const LevelFormat& format = kindOf(level).format();
    const PlaceStyle style = level.traits().placeStyle;
    into.add("name", Data::ofText(level.name))
        .add("kind", Data::ofText(std::string(level.traits().key)))
        .add("agent", Data::ofText(level.agent));
    format.writeHead(file, into);
    into.add("spawns", writeSpawns(level.spawns, style))
        .add("routes", writeRoutes(level.routes, style))
        .addUnlessEmpty("zones", writeZones(level.zones, style))
        .addUnlessEmpty("places", writeNamedPlaces(level.places, style));
    format.writeThings(file, into);
    into.addUnlessEmpty("properties", level.properties)
        .addUnlessEmpty("editor", writeArrangement(level.arrangement));
    if (level.source)
        into.add("source", writeSource(*level.source));
    format.writeGround(file, into);
    return into;
}

PlaceStyle writtenStyleOf(const Data& level)
{
    const Data* key = level.find("kind");
    for (const LevelKind* kind : levelKinds()) {
        if (const Ground::Traits& traits = kind->blankGround()->traits();
            key != nullptr && traits.key == key->text)
            return traits.placeStyle;
    }
    return PlaceStyle::Coordinates;
}

Result<Level> loadGround(const LevelFile& file, const SourceFolder& folder, Progress* progress)
{
    auto level = kindOf(file.level).format().load(file, folder, progress, nullptr);
    if (level)
        makeSourceAbsolute(*level, folder.path);
    return level;
}

LevelFile storeGround(const Level& level, const std::string& prefix, const LevelFile* earlier,
                      GroundFiles& files)
{
    LevelFile file{level};
    const bool isOfSameKind = earlier != nullptr && earlier->level.ground.isOfKindOf(level.ground);
    kindOf(level).format().store(file, prefix, isOfSameKind ? earlier : nullptr, files);
    return file;
}

} // namespace waywright
