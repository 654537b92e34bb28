#include "core/exchange/exporters.h"
#include "core/level/terrain_generator.h"
#include "core/project/navmesh/detour_file.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/voxel/voxel_navigation.h"
#include "tests/core/detour_reader.h"
#include "tests/core/storeyed_site.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <bit>

namespace waywright {
namespace {

Project projectForExport(Level level, const Agent& agent = {})
{
    Project project;
    project.settings.agents = {agent};
    level.name = "site";
    level.agent = agent.name;
    project.put(std::move(level));
    return project;
}

Level levelOfBoxes(const std::vector<CellBox>& boxes)
{
    VoxelEdit edit;
    for (const CellBox& box : boxes)
        edit.fill(box, 1);
    return {.materials = testMaterials(), .voxels = std::move(edit).finish()};
}

/// A level's mesh, and the middle of each cell on it.
struct SurveyedMesh {
    Level level;
    FloodedMesh flooded;
    std::shared_ptr<const Navigator> navigator;
    std::vector<MeshPlace> kept;
    std::vector<MeshPlace> leftOut;

    SurveyedMesh(Level surveyed, const Agent& agent) : level(std::move(surveyed))
    {
        NavigatorCache cache;
        flooded = meshFor(level, agent, cache);
        navigator = cache.doorlessNavigatorFor(level, agent);
        flooded.mesh->forEachCell([&](const glm::ivec3& cell, PolygonId polygon) {
            (flooded.keeps(polygon) ? kept : leftOut)
                .push_back({glm::dvec3(cell) + glm::dvec3(0.5, 0, 0.5), polygon});
        });
    }

    [[nodiscard]] bool leadsTo(const MeshPlace& from, const MeshPlace& to) const
    {
        const auto polygons = flooded.mesh->polygons();
        return flooded.mesh->leadsTo(polygons[from.polygon].region, polygons[to.polygon].region);
    }

    [[nodiscard]] bool isOnGround(const glm::dvec3& point) const
    {
        const glm::ivec3 cell = glm::floor(point + glm::dvec3(0, 0.5, 0));
        return std::abs(point.y - cell.y) < 1e-3 && level.voxels.at(cell) == air &&
               level.voxels.at(cell - glm::ivec3(0, 1, 0)) != air;
    }
};

/// Each portal has one link, which leads back too, and each connection has both its ends.
void checkDetourLinks(const DetourReader& detour)
{
    for (const dtMeshTile* tile : detour.tiles) {
        for (int i = 0; i < tile->header->polyCount; ++i) {
            const dtPolyRef reference = detour.mesh.getPolyRefBase(tile) | i;
            const auto links = detour.linksFrom(reference);
            if (i >= tile->header->offMeshBase) {
                RC_ASSERT(links.size() == 2U);
                continue;
            }
            for (int side = 0; side < tile->polys[i].vertCount; ++side) {
                RC_ASSERT(std::ranges::count(links, side, &dtLink::edge) ==
                          (tile->polys[i].neis[side] != 0 ? 1 : 0));
            }
            for (const dtLink& link : links)
                RC_ASSERT(std::ranges::count(detour.linksFrom(link.ref), reference, &dtLink::ref) > 0);
        }
    }
}

void checkDetourGround(const DetourReader& detour, const SurveyedMesh& ours, Random& random)
{
    for (const MeshPlace& place : ours.kept) {
        const auto spot = detour.nearest(place.point);
        RC_ASSERT(spot.polygon != 0U && glm::distance(glm::dvec3(spot.point), place.point) < 0.01);
        const glm::vec3 aside = place.point + glm::dvec3(random.unit() - 0.5, 0, random.unit() - 0.5) * 0.98;
        if (float y = 0; dtStatusSucceed(detour.query.getPolyHeight(spot.polygon, &aside.x, &y)))
            RC_ASSERT(ours.isOnGround({aside.x, y, aside.z}));
    }
    for (const MeshPlace& place : ours.leftOut) {
        const auto spot = detour.nearest(place.point);
        RC_ASSERT(spot.polygon == 0U || glm::distance(glm::dvec3(spot.point), place.point) > 0.01);
    }
}

/// Returns how many lengths it could compare.
int checkWithDetour(const DetourReader& detour, const SurveyedMesh& ours, Random& random)
{
    checkDetourLinks(detour);
    checkDetourGround(detour, ours, random);
    // Small regions matter as much as large ones.
    std::map<std::uint32_t, MeshPlace> ofRegions;
    for (const MeshPlace& place : ours.kept)
        ofRegions.emplace(ours.flooded.mesh->polygons()[place.polygon].region, place);
    std::vector<dtPolyRef> polygons;
    polygons.reserve(ours.kept.size());
    for (const MeshPlace& place : ours.kept)
        polygons.push_back(detour.nearest(place.point).polygon);
    for (int turn = 0; turn < 4; ++turn) {
        const MeshPlace from = turn == 0 ? pickFrom(ours.kept, random) : pickFrom(ofRegions, random).second;
        const auto reached = detour.reachedFrom(detour.nearest(from.point).polygon);
        for (std::size_t i = 0; i < ours.kept.size(); ++i)
            RC_ASSERT(reached.contains(polygons[i]) == ours.leadsTo(from, ours.kept[i]));
    }

    int compared = 0;
    for (int turn = 0; turn < 40; ++turn) {
        const MeshPlace from = pickFrom(ours.kept, random);
        const MeshPlace to = turn % 4 != 0 ? pickFrom(ours.kept, random) : pickFrom(ofRegions, random).second;
        const auto way = detour.wayBetween(from.point, to.point);
        const PathResult path = ours.navigator->findPath({from.point, to.point, {Algorithm::AnyAngle}});
        RC_ASSERT(way.points.empty() != path.found);
        if (!path.found || !path.optimal)
            continue;
        const auto lengthOf = [](const auto& points) {
            double length = 0;
            for (std::size_t i = 1; i < points.size(); ++i)
                length += glm::length(flattened(glm::dvec3(points[i] - points[i - 1])));
            return length;
        };
        // The ends of a connection are moved a little way into their polygons.
        const double slack = 0.01 + 0.2 * static_cast<double>(way.connections.size());
        RC_ASSERT(lengthOf(way.points) >= lengthOf(path.points) - slack);
        ++compared;
    }
    return compared;
}

/// Reads a `.nav` file by its description in the manual, with nothing of the writer's.
void checkNavFile(const std::string& bytes, const SurveyedMesh& ours)
{
    const auto number = [&](std::size_t offset, int size) {
        std::uint32_t value = 0;
        while (size-- > 0)
            value = value << 8 | static_cast<unsigned char>(bytes.at(offset + size));
        return static_cast<int>(value);
    };
    const auto word = [&](int index) { return number(4 * static_cast<std::size_t>(index), 4); };
    const auto point = [&](int index) {
        return glm::dvec3(word(index), word(index + 1), word(index + 2)) / 1000.0;
    };
    RC_ASSERT(bytes.starts_with("WNAV") && word(1) == 1);
    const int vertices = 7;
    const int polygons = vertices + 3 * word(2);
    const int corners = polygons + 11 * word(3);
    const int links = corners + 2 * word(4);
    const int heights = links + 11 * word(5);
    RC_ASSERT(static_cast<int>(bytes.size()) == 4 * heights + 2 * word(6));

    const NavMesh& mesh = *ours.flooded.mesh;
    std::vector<PolygonId> originals;
    for (PolygonId id = 0; id < mesh.polygons().size(); ++id) {
        if (ours.flooded.keeps(id))
            originals.push_back(id);
    }
    RC_ASSERT(word(3) == static_cast<int>(originals.size()));
    for (int i = 0; i < word(3); ++i) {
        const int record = polygons + 11 * i;
        const NavMesh::Polygon& original = mesh.polygons()[originals[i]];
        RC_ASSERT(std::bit_cast<float>(word(record + 2)) == static_cast<float>(original.cost));
        RC_ASSERT(word(record + 3) == static_cast<int>(original.region));
        RC_ASSERT(word(record + 4) == static_cast<int>(original.surface));
        const auto edges = mesh.edgesOf(originals[i]);
        RC_ASSERT(word(record + 1) == static_cast<int>(edges.size()));
        for (int side = 0; side < word(record + 1); ++side) {
            const int corner = corners + 2 * (word(record) + side);
            RC_ASSERT(onLattice(point(vertices + 3 * word(corner))) == edges[side].from);
            RC_ASSERT((word(corner + 1) == -1 ? noPolygon : originals.at(word(corner + 1))) ==
                      mesh.polygonAcross(edges[side]));
        }
        mesh.forEachCellOf(originals[i], [&](const glm::ivec3& cell) {
            const int column = std::clamp(cell.x - word(record + 5), 0, word(record + 8) - 1);
            const int row = std::clamp(cell.z - word(record + 7), 0, word(record + 9) - 1);
            const int index = word(record + 10) + row * word(record + 8) + column;
            RC_ASSERT(word(record + 6) + number(4 * heights + 2 * index, 2) == cell.y);
        });
    }
    int record = links;
    for (const NavMesh::Arc& arc : mesh.arcs()) {
        if (!ours.flooded.keeps(arc.from.polygon))
            continue;
        RC_ASSERT(originals.at(word(record)) == arc.from.polygon &&
                  originals.at(word(record + 4)) == arc.to.polygon);
        RC_ASSERT(glm::distance(point(record + 1), arc.from.point) +
                      glm::distance(point(record + 5), arc.to.point) <
                  0.002);
        RC_ASSERT(std::bit_cast<float>(word(record + 8)) == static_cast<float>(arc.cost));
        RC_ASSERT(word(record + 9) == static_cast<int>(arc.kind));
        const int link = word(record + 10);
        RC_ASSERT(arc.kind == (link == -1 ? NavLink::Kind::Ledge : ours.level.links.at(link).kind));
        record += 11;
    }
    RC_ASSERT(record == heights);
}

/// The entry of one level and agent in an export's `navmeshes`.
Data navmeshEntryIn(const Scratch& scratch, const std::string& level, const std::string& agent)
{
    const YamlFile file = readYamlFile(scratch.path("game.yaml")).value();
    return Field(file.root, file.name)["navmeshes"][level][agent].data();
}

/// Returns how many lengths it could compare.
int checkExportOf(const Project& project, Random& random)
{
    const Scratch scratch;
    RC_ASSERT(errorOf(exportGame(project, scratch.path())) == "no error");
    int compared = 0;
    for (const auto& [name, level] : project.levels) {
        std::set agents{level->agent};
        for (const Spawn& spawn : level->spawns)
            agents.insert(level->agentOf(spawn));
        for (const std::string& agent : agents) {
            const Data entry = navmeshEntryIn(scratch, name, agent);
            RC_ASSERT(entry.find("file") != nullptr && entry.find("detour") != nullptr);
            const SurveyedMesh ours(*level, project.settings.findAgent(agent).value());
            checkNavFile(scratch.read(entry.find("file")->text), ours);
            const DetourReader detour(scratch.read(entry.find("detour")->text));
            compared += checkWithDetour(detour, ours, random);
            for (const MeshPlace& place : ours.kept) {
                // A middle that lies on a portal belongs to the polygon toward +x, or else +z.
                const auto spot = detour.nearest(place.point + glm::dvec3(0.0004, 0, 0.0001));
                unsigned char area = 0;
                detour.mesh.getPolyArea(spot.polygon, &area);
                RC_ASSERT(std::stod(entry.find("area_costs")->children.at(area).text) ==
                          ours.flooded.mesh->polygons()[place.polygon].cost);
            }
        }
    }
    return compared;
}

/// Tiles as small as they can be, where an export would write one.
std::string inSmallDetourTiles(const SurveyedMesh& ours)
{
    const GameMesh mesh = gameMeshOf(ours.flooded, ours.level).value();
    for (std::size_t most = 4;; most += most / 4) {
        if (auto file = encodeDetourFile(mesh, nullptr, most))
            return file->bytes;
        RC_ASSERT(most < mostDetourVertices);
    }
}

constexpr std::array doorRadii{0.2, 0.4, 0.9};

Agent agentForExport(Random& random)
{
    constexpr std::array radii{0.0, 0.4, 0.4, 0.5, 0.9, 1.0};
    return {.radius = pickFrom(radii, random),
            .height = static_cast<double>(random.between(1, 3)),
            .stepUp = static_cast<double>(random.between(1, 3)),
            .drop = static_cast<double>(random.between(1, 6))};
}

} // namespace

class NavmeshExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void detourWalksTheCastle()
    {
        QVERIFY(holdsForRandom(1, [](Random& random) { checkExportOf(castleProject(), random); }));
    }

    void detourWalksRandomStoreys()
    {
        int compared = 0;
        QVERIFY(holdsForRandom(10, [&](Random& random) {
            const Level level = storeyedSite(random, random.unit() < 0.5);
            compared += checkExportOf(projectForExport(level, agentForExport(random)), random);
        }));
        QVERIFY(compared > 0);
    }

    void detourFollowsHills()
    {
        QVERIFY(holdsForRandom(2, [](Random& random) {
            const Level hills =
                generateTerrain(
                    {.seed = random.next(), .size = {100, 48, 70}, .steepness = 0.2 + random.unit()})
                    .value();
            checkExportOf(projectForExport(hills, agentForExport(random)), random);
        }));
    }

    void smallTilesJoinOnlyWhatTheMeshJoins()
    {
        QVERIFY(holdsForRandom(16, [](Random& random) {
            const Level level = storeyedSite(random, random.unit() < 0.5);
            const SurveyedMesh ours(level, agentForExport(random));
            const DetourReader detour(inSmallDetourTiles(ours));
            RC_ASSERT(detour.tiles.size() > 1U);
            checkWithDetour(detour, ours, random);
        }));
    }

    void aDeckBesideStairsOnABorderIsNotJoinedToTheGround()
    {
        // The border's long portal climbs only at its end, so a straight line along it passes through the
        // deck.
        std::vector<CellBox> boxes{{{60, 0, 0}, {68, 1, 40}}, {{60, 5, 14}, {68, 6, 26}}};
        for (int step = 1; step < 10; ++step)
            boxes.push_back({{60, 0, 30 + step}, {68, 1 + step, 40}});
        QVERIFY(holdsForRandom(1, [&](Random& random) {
            const SurveyedMesh ours(levelOfBoxes(boxes), {.radius = 0, .drop = 1});
            const DetourReader detour(inSmallDetourTiles(ours));
            RC_ASSERT(detour.tiles.size() == 2U && detour.tiles[0]->header->offMeshConCount > 0);
            checkWithDetour(detour, ours, random);
            RC_ASSERT(detour.wayBetween({62, 1, 20}, {66, 6, 20}).points.empty());
        }));
    }

    void aGapThatFitsExactlyLeadsAcrossABorder()
    {
        for (const int far : {0, 32000}) {
            const glm::ivec3 shift(far, far, -far);
            std::vector<CellBox> boxes{
                {{54, 0, 0}, {74, 1, 9}}, {{62, 1, 0}, {66, 9, 4}}, {{62, 1, 5}, {66, 9, 9}}};
            for (CellBox& box : boxes)
                box = box.moved(shift);
            QVERIFY(holdsForRandom(1, [&](Random& random) {
                const SurveyedMesh ours(levelOfBoxes(boxes), {.radius = 0.5});
                const DetourReader detour(inSmallDetourTiles(ours));
                checkWithDetour(detour, ours, random);
                const auto way =
                    detour.wayBetween(shift + glm::ivec3(56, 1, 2), shift + glm::ivec3(72, 1, 2));
                RC_ASSERT(way.connections.size() == 1U);
            }));
        }
    }

    void wideRoughGroundTakesManyTilesAndALongTeleport()
    {
        QVERIFY(holdsForRandom(1, [](Random& random) {
            VoxelEdit edit;
            edit.fill({{0, 0, 0}, {400, 1, 100}}, 1);
            for (int i = 0; i < 20000; ++i) {
                const glm::ivec3 corner(random.between(4, 395), 1, random.between(0, 99));
                edit.fill({corner, corner + glm::ivec3(1, i % 4 == 0 ? 2 : 1, 1)}, 1);
            }
            edit.fill({{3000, 0, 3000}, {3004, 1, 3004}}, 1);
            Level level{.materials = testMaterials(), .voxels = std::move(edit).finish()};
            level.links = {{"gate", NavLink::Kind::Teleport, {1.5, 1, 1.5}, {3001.5, 1, 3001.5}}};
            const Scratch scratch;
            RC_ASSERT(errorOf(exportGame(projectForExport(level), scratch.path())) == "no error");
            const DetourReader detour(scratch.read("navmeshes/site-default.detour"));
            RC_ASSERT(detour.tiles.size() > 2U);
            checkWithDetour(detour, {level, {}}, random);
            const auto way = detour.wayBetween({3002.5, 1, 3002.5}, {2.5, 1, 2.5});
            unsigned short flags = 0;
            detour.mesh.getPolyFlags(way.connections.at(0), &flags);
            RC_ASSERT(flags == 64);
        }));
    }

    void shuttingADoorsPolygonsBarsWhatTheDoorDoes()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            // A wall across a tile's border, with a way through it on each of two storeys.
            Level level = levelOfBoxes({{{50, 0, 0}, {80, 1, 20}},
                                        {{50, 6, 0}, {80, 7, 20}},
                                        {{63, 1, 0}, {65, 12, 8}},
                                        {{63, 1, 12}, {65, 12, 20}}});
            level.props = {{.name = "gate",
                            .at = {64, 2.5, 10},
                            .size = {0.3, 3, 5},
                            .rotation = {0, random.between(-25, 25), 0},
                            .door = Door()},
                           {.name = "hatch",
                            .at = {72, 2, 4},
                            .size = {2, 2, 3},
                            .rotation = {0, random.between(0, 90), 0},
                            .door = Door()}};
            const Agent agent{.radius = pickFrom(doorRadii, random)};
            const Scratch scratch;
            RC_ASSERT(errorOf(exportGame(projectForExport(level, agent), scratch.path())) == "no error");
            DetourReader detour(scratch.read("navmeshes/site-default.detour"));
            checkWithDetour(detour, {level, agent}, random);

            constexpr unsigned short door = 4;
            constexpr unsigned short disabled = 16;
            const YamlFile file = readYamlFile(scratch.path("game.yaml")).value();
            for (const Field& entry :
                 Field(file.root, file.name)["navmeshes"]["site"]["default"]["doors"].entries()) {
                for (const Field& item : entry.items()) {
                    const auto reference = static_cast<dtPolyRef>(item.number(0, 0, UINT32_MAX));
                    unsigned short flags = 0;
                    detour.mesh.getPolyFlags(reference, &flags);
                    RC_ASSERT(flags == (1 | door));
                    detour.mesh.setPolyFlags(reference, flags | disabled);
                }
            }
            detour.filter.setExcludeFlags(disabled);
            RC_ASSERT(detour.wayBetween({55, 1, 10}, {77, 1, 15}).points.empty());
            RC_ASSERT(!detour.wayBetween({55, 7, 10}, {77, 7, 15}).points.empty());
            for (int sample = 0; sample < 300; ++sample) {
                const glm::dvec3 point(68 + 8 * random.unit(), 1, 1.5 + 6 * random.unit());
                const double gap = level.props[1].box().gapInPlan(point, agent.height) - agent.radius;
                const auto spot = detour.nearest(point);
                const bool isOpen = spot.polygon != 0 && glm::distance(glm::dvec3(spot.point), point) < 1e-3;
                RC_ASSERT(isOpen == (gap > 0) || std::abs(gap) < 0.04);
            }
        }));
    }

    void anEmptyLevelLoads()
    {
        const Scratch scratch;
        QCOMPARE(errorOf(exportGame(projectForExport({}), scratch.path())), "no error");
        QVERIFY(DetourReader(scratch.read("navmeshes/site-default.detour")).tiles.empty());
    }

    void whatDetourCannotHoldIsToldAndTheRestExported()
    {
        VoxelEdit edit;
        for (int storey = 0; storey < 12; ++storey) {
            edit.fill({{0, 4 * storey, 0}, {64, 4 * storey + 1, 64}}, 1);
            for (int i = 0; i < 32 * 32; ++i)
                edit.set({i % 32 * 2, 4 * storey, i / 32 * 2}, 2);
        }
        Project project =
            projectForExport({.materials = testMaterials(), .voxels = std::move(edit).finish()});
        Level strip = levelOfBoxes({{{0, 0, 0}, {80, 1, 4}}});
        strip.name = "strip";
        for (int x = 0; x < 80; ++x)
            strip.zones.push_back({"z" + std::to_string(x), {{x, 0, 0}, {x + 1, 4, 4}}, 1 + x / 8.0});
        project.put(strip);

        const Scratch scratch;
        std::vector<Error> warnings;
        QCOMPARE(errorOf(exportProject(project, scratch.path(), {}, nullptr, &warnings)), "no error");
        QCOMPARE(warnings.size(), 2U);
        QVERIFY(warnings[0].message.starts_with(
            "the navmesh of 'site' for the agent 'default': no file for Detour"));
        const Data site = navmeshEntryIn(scratch, "site", "default");
        QVERIFY(site.find("warning") != nullptr && site.find("detour") == nullptr);
        QVERIFY(isFile(scratch.path(site.find("file")->text)));
        const Data costly = navmeshEntryIn(scratch, "strip", "default");
        QVERIFY(costly.find("warning") != nullptr && costly.find("area_costs")->children.size() <= 64);
        QVERIFY(!DetourReader(scratch.read(costly.find("detour")->text))
                     .wayBetween({1, 1, 2}, {79, 1, 2})
                     .points.empty());
    }

    void filesAreRepeatableStayInsideAndGoWhenUnused()
    {
        Scratch scratch;
        const Level level = levelOfBoxes({{{0, 0, 0}, {8, 1, 8}}});
        QCOMPARE(errorOf(exportGame(projectForExport(level, {.name = "../../Up"}), scratch.path("a"))),
                 "no error");
        QVERIFY(isFile(scratch.path("a/navmeshes/site-______up.nav")));
        for (const char* folder : {"a", "b"}) {
            scratch.write(std::string(folder) + "/navmeshes/mine.nav", "kept");
            QCOMPARE(errorOf(exportGame(castleProject(), scratch.path(folder))), "no error");
        }
        QVERIFY(filesUnder(scratch.path("a")) == filesUnder(scratch.path("b")));
        QCOMPARE(scratch.read("a/navmeshes/mine.nav"), "kept");

        const std::string game = scratch.read("b/game.yaml");
        const std::string older = game.substr(0, game.find("\nnavmeshes:") + 1);
        QCOMPARE(errorOf(loadGame(readYamlFile(scratch.write("b/game.yaml", older)).value())), "no error");
        scratch.write("b/game.yaml",
                      older + "navmeshes: {x: {y: {file: navmeshes/../../a/navmeshes/mine.nav}}}\n");
        QCOMPARE(errorOf(exportGame(castleProject(), scratch.path("b"))), "no error");
        QVERIFY(filesUnder(scratch.path("a")) == filesUnder(scratch.path("b")));
    }

    void presetsLeaveNavmeshesInVoxels()
    {
        const Scratch scratch;
        QCOMPARE(errorOf(exportProject(castleProject(), scratch.path("a"), {})), "no error");
        QCOMPARE(errorOf(exportProject(castleProject(), scratch.path("b"), {{EnginePreset::Unreal, 0.3}})),
                 "no error");
        QVERIFY(filesUnder(scratch.path("a/navmeshes")) == filesUnder(scratch.path("b/navmeshes")));
    }

    void aCancelledExportWritesNothing()
    {
        const Scratch scratch;
        Progress progress;
        progress.cancel();
        QCOMPARE(errorOf(exportProject(castleProject(), scratch.path("a"), {}, &progress)), "cancelled");
        QVERIFY(!isFolder(scratch.path("a")));
    }
};

const bool hasNavmeshExportSuite = addSuite<NavmeshExportTest>("navmesh_export");

} // namespace waywright

#include "navmesh_export_test.moc"
