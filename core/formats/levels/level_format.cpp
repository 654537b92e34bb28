#include "core/formats/levels/level_format.h"

#include "core/base/named.h"
#include "core/formats/behaviors/variable_format.h"
#include "core/formats/levels/chunk_format.h"
#include "core/formats/levels/navigation_format.h"
#include "core/formats/levels/scenery_format.h"
#include "core/formats/levels/shape_format.h"
#include "core/formats/levels/structure_format.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// In the order of `PlaceStyle`.
constexpr std::array<std::string_view, 3> levelKinds{"voxel", "planet", "platform"};

void allowKeysOfKind(const Field& root, PlaceStyle style)
{
    const std::vector<std::string> ofVoxels{"materials", "props", "links", "seeds",
                                            "navmesh",   "plans", "chunks"};
    std::vector<std::string> ofPlanets{"sea_level", "terrain"};
    ofPlanets.insert(ofPlanets.end(), structureListNames.begin(), structureListNames.end());
    const std::array<std::vector<std::string>, 3> ofKinds{ofVoxels, ofPlanets, {"shapes"}};
    const auto own = static_cast<std::size_t>(style);
    if (style != PlaceStyle::Coordinates)
        refuseKeys(root, ofVoxels,
                   fmt::format("is only for voxel levels, and this is a {}",
                               style == PlaceStyle::Flat ? "side view" : "planet"));
    for (std::size_t other = 1; other < ofKinds.size(); ++other) {
        if (other != own)
            refuseKeys(root, ofKinds[other],
                       fmt::format("is only for a level with 'kind: {}'", levelKinds[other]));
    }
    std::vector<std::string> keys = ofKinds[own];
    keys.insert(keys.begin(), {"format", "name", "kind", "agent", "spawns", "routes", "zones", "properties"});
    root.allowKeys(keys);
}

Materials readMaterials(const Field& map)
{
    Materials materials;
    for (const Field& entry : map.entries()) {
        entry.allowKeys({"id", "color", "walkable", "cost", "properties"});
        const auto id = static_cast<MaterialId>(entry.required("id").integer(1, 1, mostMaterials));
        if (const Material* other = findMaterial(materials, id))
            entry["id"].fail(fmt::format("'{}' already has the id {}", other->name, id));
        materials.push_back({entry.key(), id, readColor(entry["color"], Material().color),
                             entry["walkable"].boolean(true),
                             entry["cost"].number(1, Material::lowestCost, Material::highestCost),
                             readProperties(entry), entry.keyOrigin()});
    }
    return materials;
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

std::vector<ChunkReference> readChunkList(const Field& list)
{
    std::vector<ChunkReference> chunks;
    std::map<ChunkCoord, int> lines;
    for (const Field& item : list.items()) {
        item.allowKeys({"at", "file"});
        const glm::dvec3 at = item.required("at").point();
        if (at != glm::floor(at) || !VoxelMap::limits.contains(cellAt(at * double{Chunk::side})))
            item["at"].fail(fmt::format("a chunk's place is three whole numbers from {} to {}",
                                        VoxelMap::limits.min.x / Chunk::side,
                                        VoxelMap::limits.max.x / Chunk::side - 1));
        const ChunkReference& chunk = chunks.emplace_back(ChunkReference{
            ChunkCoord().moved(cellAt(at)), item.required("file").text(), item["file"].origin()});
        if (!staysInside(chunk.file))
            item["file"].fail("a chunk's file must be inside the level's folder, named with '/' and no '..'");
        if (const auto [first, isNew] = lines.try_emplace(chunk.coord, item.origin().line); !isNew)
            item["at"].fail(
                fmt::format("the chunk on line {} is at the same place; keep one of the two", first->second));
    }
    std::ranges::sort(chunks, {}, &ChunkReference::coord);
    return chunks;
}

Data writeMaterials(const Materials& materials)
{
    Data map = Data::map();
    for (const Material& material : materials) {
        map.add(material.name, Data::map()
                                   .add("id", Data::ofNumber(material.id))
                                   .add("color", writeColor(material.color))
                                   .add("walkable", Data::ofBoolean(material.walkable))
                                   .add("cost", Data::ofNumber(material.cost))
                                   .addUnlessEmpty("properties", material.properties));
    }
    return map;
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

void addVoxelKeys(Data& into, const LevelFile& file)
{
    // Each `at` line stays the same, so git merges changes to neighbouring chunks.
    Data chunks = Data::list();
    for (const ChunkReference& chunk : file.chunks) {
        chunks.append(Data::map()
                          .add("at", dataOfPoint({chunk.coord.x, chunk.coord.y, chunk.coord.z}))
                          .add("file", Data::ofText(chunk.file)));
    }
    const Level& level = file.level;
    into.add("materials", writeMaterials(level.materials))
        .add("spawns", writeSpawns(level.spawns, PlaceStyle::Coordinates))
        .add("routes", writeRoutes(level.routes, PlaceStyle::Coordinates))
        .addUnlessEmpty("zones", writeZones(level.zones, PlaceStyle::Coordinates))
        .addUnlessEmpty("props", writeProps(level.props))
        .addUnlessEmpty("links", writeLinks(level.links))
        .addUnlessEmpty("seeds", writeSeeds(level.seeds))
        .addUnlessEmpty("navmesh", writeMeshSettings(level.navmesh))
        .addUnlessEmpty("plans", writePlans(level.plans))
        .addUnlessEmpty("properties", level.properties)
        .add("chunks", std::move(chunks));
}

void addPlacedKeys(Data& into, const Level& level, PlaceStyle style)
{
    into.add("spawns", writeSpawns(level.spawns, style))
        .add("routes", writeRoutes(level.routes, style))
        .addUnlessEmpty("zones", writeZones(level.zones, style));
}

void addSideViewKeys(Data& into, const Level& level)
{
    addPlacedKeys(into, level, PlaceStyle::Flat);
    into.addUnlessEmpty("properties", level.properties).add("shapes", writeShapes(level.shapes));
}

void addPlanetKeys(Data& into, const Level& level, const TerrainList& terrain)
{
    into.add("sea_level", Data::ofNumber(terrain.seaLevel));
    addPlacedKeys(into, level, PlaceStyle::Degrees);
    addStructures(into, level.structures);
    into.addUnlessEmpty("properties", level.properties).add("terrain", writeTerrainList(terrain));
}

std::vector<ChunkReference> storeChunks(const VoxelMap& voxels, const std::string& prefix,
                                        const LevelFile* earlier, GroundFiles& files)
{
    std::map<ChunkCoord, ChunkPtr> known;
    if (earlier != nullptr) {
        for (const VoxelMap::Entry& entry : earlier->level.voxels.chunks())
            known.emplace_hint(known.end(), entry.coord, entry.chunk);
    }
    std::vector<ChunkReference> chunks;
    for (const VoxelMap::Entry& entry : voxels.chunks()) {
        const auto same = known.find(entry.coord);
        chunks.push_back(
            {entry.coord,
             same != known.end() && same->second == entry.chunk
                 ? std::ranges::lower_bound(earlier->chunks, entry.coord, {}, &ChunkReference::coord)->file
                 : prefix + chunkFileName(entry.coord, *entry.chunk)});
        files[chunks.back().file] = [chunk = entry.chunk] { return encodeChunk(*chunk); };
    }
    return chunks;
}

/// A level is whole without its images, so a missing one is left to the checks.
Level withImages(Level level, const SourceFolder& folder)
{
    std::map<std::string, std::shared_ptr<const std::string>> images;
    for (SideShape& shape : level.shapes) {
        const auto [known, isNew] = images.try_emplace(shape.image.file);
        if (isNew && !shape.image.file.empty()) {
            if (auto bytes = folder.read(shape.image.file, Plan::largestImage))
                known->second = std::make_shared<std::string>(std::move(*bytes));
        }
        shape.image.bytes = known->second;
    }
    return level;
}

Result<Level> loadChunks(const LevelFile& file, const SourceFolder& folder, Progress* progress)
{
    MaterialFilter undeclared = onlySolid;
    for (const Material& material : file.level.materials)
        undeclared.reset(material.id);

    std::vector<VoxelMap::Entry> entries;
    for (const ChunkReference& reference : file.chunks) {
        if (!proceed(progress, entries.size(), file.chunks.size()))
            return failure({}, "cancelled");
        const Path path = folder.pathTo(reference.file);
        const auto chunk =
            folder.read(reference.file, largestChunkFile).and_then([&](const std::string& bytes) {
                return decodeChunk(bytes, textOf(path));
            });
        if (!chunk)
            return failure(reference.origin, chunk.error().toString());
        const MaterialFilter missing = (*chunk)->materials() & undeclared;
        for (int id = 1; missing.any() && id <= mostMaterials; ++id) {
            if (missing[id])
                return failure(
                    reference.origin,
                    fmt::format("this chunk has voxels of material {}; add a material with that id", id));
        }
        entries.push_back({reference.coord, *chunk});
    }
    Level level = file.level;
    level.voxels = VoxelMap(std::move(entries));
    // A level is whole without its plans, so a missing picture is left to the checks.
    for (Plan& plan : level.plans) {
        if (auto bytes = folder.read(plan.file, Plan::largestImage))
            plan.image = std::make_shared<std::string>(std::move(*bytes));
    }
    return level;
}

} // namespace

std::vector<std::string> LevelFile::groundFiles() const
{
    std::vector<std::string> files(chunks.size());
    std::ranges::transform(chunks, files.begin(), &ChunkReference::file);
    if (terrain) {
        files.push_back(terrain->faces.file);
        std::ranges::transform(terrain->patches, std::back_inserter(files), &TerrainReference::file);
    }
    return files;
}

LevelFile readLevel(const Field& root, const std::string& fallbackName)
{
    if (root.has("states"))
        root.fail("this is a behavior; expected a level");
    const auto style = static_cast<PlaceStyle>(root["kind"].choice(levelKinds));
    allowKeysOfKind(root, style);
    // One at a time: GCC 12 destroys members twice if a nested initialiser throws.
    LevelFile file;
    Level& level = file.level;
    level.name = root["name"].text(fallbackName);
    level.agent = root["agent"].text(level.agent);
    level.materials = readMaterials(root["materials"]);
    level.spawns = readSpawns(root["spawns"], style);
    level.routes = readRoutes(root["routes"], style);
    level.zones = readZones(root["zones"], style);
    level.props = readProps(root["props"]);
    level.links = readLinks(root["links"]);
    level.seeds = readSeeds(root["seeds"]);
    level.navmesh = readMeshSettings(root["navmesh"]);
    level.plans = readPlans(root["plans"]);
    level.structures = readStructures(root);
    level.isSideView = style == PlaceStyle::Flat;
    level.shapes = readShapes(root["shapes"]);
    level.properties = readProperties(root);
    level.origin = root.has("agent") ? root["agent"].origin() : root.origin();
    file.chunks = readChunkList(root["chunks"]);
    if (style == PlaceStyle::Degrees)
        file.terrain = readTerrainList(root);
    return file;
}

Data writeLevel(const LevelFile& file, Data into)
{
    const PlaceStyle style = file.terrain ? PlaceStyle::Degrees : placeStyleOf(file.level);
    into.add("name", Data::ofText(file.level.name))
        .add("kind", Data::ofText(std::string(levelKinds[static_cast<std::size_t>(style)])))
        .add("agent", Data::ofText(file.level.agent));
    if (file.terrain)
        addPlanetKeys(into, file.level, *file.terrain);
    else if (file.level.isSideView)
        addSideViewKeys(into, file.level);
    else
        addVoxelKeys(into, file);
    return into;
}

PlaceStyle writtenStyleOf(const Data& level)
{
    const Data* kind = level.find("kind");
    const auto found = kind != nullptr ? std::ranges::find(levelKinds, kind->text) : levelKinds.end();
    return found == levelKinds.end() ? PlaceStyle::Coordinates
                                     : static_cast<PlaceStyle>(found - levelKinds.begin());
}

Result<Level> loadGround(const LevelFile& file, const SourceFolder& folder, Progress* progress)
{
    if (file.level.isSideView)
        return withImages(file.level, folder);
    if (!file.terrain)
        return loadChunks(file, folder, progress);
    return loadTerrain(*file.terrain, folder, progress).map([&](SharedPlanet planet) {
        Level level = file.level;
        level.planet = std::move(planet);
        return level;
    });
}

LevelFile storeGround(const Level& level, const std::string& prefix, const LevelFile* earlier,
                      GroundFiles& files)
{
    LevelFile file{level};
    if (!level.planet)
        file.chunks = storeChunks(level.voxels, prefix + "chunks/", earlier, files);
    else if (earlier != nullptr && earlier->terrain)
        file.terrain = storeTerrain(level.planet, prefix + "terrain/", earlier->level.planet.get(),
                                    &*earlier->terrain, files);
    else
        file.terrain = storeTerrain(level.planet, prefix + "terrain/", nullptr, nullptr, files);
    return file;
}

} // namespace waywright
