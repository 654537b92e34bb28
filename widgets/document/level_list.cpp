#include "widgets/document/level_list.h"

#include "core/level/level_places.h"
#include "core/level/place_renaming.h"
#include "core/level/project_edits.h"
#include "widgets/document/document.h"

namespace waywright {

namespace {

using Name = const std::string&;

double withinLimits(double x)
{
    return std::min<double>(x, VoxelMap::limits.max.x);
}

constexpr auto onlyPlace = [](auto& item, const auto& visit) { visit(item.at); };
constexpr auto noTurn = [](const auto& /*item*/, const Motion& /*motion*/) {};

void moveZone(Level& level, Name name, const Motion& motion)
{
    Zone& zone = *findNamed(level.zones, name);
    if (level.traits().placeStyle == PlaceStyle::Degrees) {
        zone.centre = motion.carry({zone.centre, 0});
        return;
    }
    // It keeps to the axes, so it takes the nearest quarter turn.
    glm::ivec3 size = zone.box.size();
    if (std::lround(motion.turn / 90) % 2 != 0)
        std::swap(size.x, size[level.hasVoxels() ? 2 : 1]);
    const glm::ivec3 corner =
        glm::round(motion.carry(glm::dvec3(zone.box.min + zone.box.max) / 2.0) - glm::dvec3(size) / 2.0);
    zone.box = {corner, corner + size};
}

LevelList materialList()
{
    LevelList list = plainList(Subject::Kind::Material, &Level::materials);
    list.rename = [](Project& project, const Subject& subject, Name name, const Document&) {
        Level level = *project.findLevel(subject.owner);
        for (Material& shade : level.materials) {
            const bool isMeant = shade.name == subject.name || familyNameOf(shade) == subject.name;
            if (const std::string renamed =
                    isMeant ? name + shade.name.substr(subject.name.size()) : shade.name;
                findNamed(level.materials, renamed) == nullptr)
                shade.name = renamed;
        }
        project.put(std::move(level));
    };
    list.duplicate = [](Level& level, Name original, Name name) {
        Material copy = *findNamed(level.materials, original);
        copy.name = name;
        addMaterial(level, std::move(copy));
    };
    list.remove = [](Level& level, Name name) {
        removeMaterial(level, findNamed(level.materials, name)->id);
    };
    return list;
}

LevelList spawnList()
{
    LevelList list = plainList(Subject::Kind::Spawn, &Level::spawns);
    list.rename = [](Project& project, const Subject& subject, Name name, const Document& document) {
        renameSpawn(project, subject.owner, subject.name, name, document.vocabulary());
    };
    list.duplicate = [](Level& level, Name original, Name name) {
        Spawn& copy = appendCopy(level.spawns, original, name);
        copy.at = level.ground->placeBeside(copy.at);
    };
    return movable(list, &Level::spawns, onlyPlace,
                   [](Spawn& spawn, const Motion& motion) { spawn.facing = motion.turned(spawn.facing); });
}

LevelList zoneList()
{
    LevelList list = plainList(Subject::Kind::Zone, &Level::zones);
    list.rename = renamingBy(renameZone);
    list = movable(
        list, &Level::zones, [](const Zone&, const auto&) {}, noTurn);
    list.places = [](const Level& level, Name name) {
        const Zone& zone = *findNamed(level.zones, name);
        return level.traits().placeStyle == PlaceStyle::Degrees
                   ? std::vector{glm::dvec3(zone.centre, 0)}
                   : std::vector{glm::dvec3(zone.box.min),
                                 glm::dvec3(zone.box.max.x, zone.box.min.y, zone.box.max.z)};
    };
    list.move = moveZone;
    return list;
}

LevelList placeList()
{
    const LevelList list{Subject::Kind::Place, [](const Level& level) { return namesOf(placesIn(level)); },
                         [](Project& project, const Subject& subject, Name name, const Document& document) {
                             const std::size_t ofCarrier =
                                 subject.name.size() - ownNameOf(*document.level(), subject.name).size();
                             renamePlace(project, subject.owner, subject.name, name.substr(ofCarrier));
                         },
                         [](Level& level, Name original, Name name) {
                             const Prop* carrier = carrierOf(level, original);
                             NamedPlace copy = *findPlace(level, original);
                             copy.name = name.substr(original.size() - ownNameOf(level, original).size());
                             copy.at = level.ground->placeBeside(copy.at);
                             addPlace(level, std::move(copy), carrier != nullptr ? carrier->name : "");
                         },
                         [](Level& level, Name name) { removePlace(level, name); }};
    // Those of a prop go with that.
    return movable(list, &Level::places, onlyPlace, [](NamedPlace& place, const Motion& motion) {
        place.facing = place.facing ? std::optional(motion.turned(*place.facing)) : std::nullopt;
    });
}

LevelList propList()
{
    LevelList list = plainList(Subject::Kind::Prop, &Level::props);
    list.rename = renamingBy(renameProp);
    list.duplicate = [](Level& level, Name original, Name name) {
        Prop& copy = appendCopy(level.props, original, name);
        copy.at.x = withinLimits(copy.at.x + std::ceil(copy.size.x));
    };
    return movable(list, &Level::props, onlyPlace, [](Prop& prop, const Motion& motion) {
        prop.rotation.y = motion.turned(prop.rotation.y);
    });
}

LevelList linkList()
{
    LevelList list = plainList(Subject::Kind::Link, &Level::links);
    list.duplicate = [](Level& level, Name original, Name name) {
        // Across its way, so that a second ladder stands at the same wall.
        NavLink& copy = appendCopy(level.links, original, name);
        const int axis = std::abs(copy.to.x - copy.from.x) > std::abs(copy.to.z - copy.from.z) ? 2 : 0;
        for (glm::dvec3* end : {&copy.from, &copy.to})
            (*end)[axis] = withinLimits((*end)[axis] + 1);
    };
    return movable(
        list, &Level::links,
        [](NavLink& link, const auto& visit) {
            visit(link.from);
            visit(link.to);
        },
        noTurn);
}

LevelList seedList()
{
    LevelList list = plainList(Subject::Kind::Seed, &Level::seeds);
    list.duplicate = [](Level& level, Name original, Name name) {
        Seed& copy = appendCopy(level.seeds, original, name);
        copy.at.x = withinLimits(copy.at.x + 1);
    };
    return movable(list, &Level::seeds, onlyPlace, noTurn);
}

LevelList routeList()
{
    LevelList list = plainList(Subject::Kind::Route, &Level::routes);
    list.rename = renamingBy(renameRoute);
    list.remove = [](Level& level, Name name) { removeRoute(level, name); };
    list.countPoints = [](const Level& level, Name name) {
        return static_cast<int>(findNamed(level.routes, name)->waypoints.size());
    };
    list.removePoint = [](Level& level, const Subject& point) -> std::optional<int> {
        std::vector<Waypoint>& waypoints = findNamed(level.routes, point.name)->waypoints;
        if (waypoints.size() <= 1)
            return std::nullopt;
        waypoints.erase(waypoints.begin() + point.index);
        return std::max(point.index - 1, 0);
    };
    list.pointName = "Waypoint";
    return movable(
        list, &Level::routes,
        [](Route& route, const auto& visit) {
            for (Waypoint& waypoint : route.waypoints)
                visit(waypoint.at);
        },
        [](Route& route, const Motion& motion) {
            for (Waypoint& waypoint : route.waypoints)
                waypoint.face = waypoint.face ? std::optional(motion.turned(*waypoint.face)) : std::nullopt;
        });
}

} // namespace

const LevelList* listOf(Subject::Kind kind, const Level& level)
{
    static const std::array lists{materialList(), spawnList(), zoneList(),
                                  placeList(),    propList(),  plainList(Subject::Kind::Plan, &Level::plans),
                                  linkList(),     seedList(),  routeList()};
    if (const auto* found = std::ranges::find(lists, kind, &LevelList::kind); found != lists.end())
        return found;
    const LevelList* own = ownListOf(level);
    return own != nullptr && own->kind == kind ? own : nullptr;
}

} // namespace waywright
