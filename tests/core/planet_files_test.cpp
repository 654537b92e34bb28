#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/exporters.h"
#include "core/exchange/opening.h"
#include "core/formats/recordings/input_format.h"
#include "core/level/templates.h"
#include "core/storage/yaml/yaml_writer.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/core/replaced_text.h"
#include "tests/support/fixtures.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <numeric>

namespace waywright {
namespace {

const std::string globeFile = "game/levels/globe.yaml";

/// With one of everything.
Level settledOn(Planet planet)
{
    Level level{.name = "globe", .ground = planetGround(SharedPlanet(std::move(planet)))};
    level.spawns = {{.name = "Ada", .at = {0, 90, 0}, .facing = 90, .route = "round"}};
    level.routes = {
        {.name = "round", .waypoints = {{.at = {0, 0, 0}, .face = 0}, {.at = {1.0 / 3, -179.9, 0}}}}};
    level.zones = {{.name = "square", .event = "arrived", .centre = {90, 0}, .radius = 7.5}};
    level.structures = {structureAt(Structure::Kind::Building, "mill", {{48.25, 2.5}}),
                        structureAt(Structure::Kind::Tree, "oak", {{-10, 20}}),
                        structureAt(Structure::Kind::Wall, "dyke", {{5, 5}, {6, 7}, {9, 7}}),
                        structureAt(Structure::Kind::Road, "lane", {{0, 170}, {0, -170}})};
    level.structures[0].length = 0.1 + 0.2;
    level.structures[0].facing = -30;
    level.structures[1].color = 0x000102;
    level.structures[3].cost = 0.25;
    level.structures[3].properties = Data::map().add("position", Data::ofText("high"));
    return level;
}

/// Dry all over, with its vertices 110 from the centre.
Planet dryIcosphere(int splits)
{
    return {icosphere(splits, [](const glm::dvec3&) { return 110.0; }), 100};
}

Project projectWith(Level level)
{
    Project project{.settings = {.name = "game"}};
    project.put(std::move(level));
    return project;
}

Opened savedAndOpened(const Scratch& scratch, const Level& level)
{
    return ProjectStore(scratch.path("game"))
        .save(projectWith(level))
        .and_then([&] { return openPath(scratch.path("game"), OpenScope::WholeProject); })
        .value();
}

bool holdsExactly(const Opened& opened, const Level& wanted)
{
    Level level = *opened.project.findLevel(wanted.name);
    // Voxel maps are equal only if they are one snapshot, even when both are empty.
    level.voxels = wanted.voxels;
    return level == wanted;
}

void raiseHillAt(Project& project, const glm::dvec2& degrees)
{
    Level level = *project.levels.begin()->second;
    level.ground = planetGround(
        SharedPlanet(sculpted(*planetIn(level), {.at = directionAt(degrees), .radius = 5, .amount = 1})));
    project.put(std::move(level));
}

/// Its vertices and faces are in a random order.
std::string shuffledObjOf(const Globe& globe)
{
    std::vector<Globe::Index> faces(globe.faceCount());
    std::iota(faces.begin(), faces.end(), 0);
    Random random(1);
    for (Globe::Index& face : faces)
        std::swap(face, pickFrom(faces, random));
    std::string text;
    for (const Globe::Index face : faces) {
        for (const Globe::Index edge : {3 * face, 3 * face + 1, 3 * face + 2})
            text += fmt::format("v {} {} {}\n", globe.startOf(edge).x, globe.startOf(edge).y,
                                globe.startOf(edge).z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

} // namespace

class PlanetFilesTest : public QObject {
    Q_OBJECT

    static void checkMention(const std::string& text, const std::string& part)
    {
        QVERIFY2(text.find(part) != std::string::npos, (part + " is not in " + text).c_str());
    }

private Q_SLOTS:
    void aPlanetComesBackExactly()
    {
        const Scratch scratch;
        const Level level = settledOn(generatePlanet({.seed = 3, .splits = 4, .seaLevel = 100.1}));
        const Opened opened = savedAndOpened(scratch, level);
        QVERIFY(opened.unreadable.empty());
        QVERIFY(holdsExactly(opened, level));
        QVERIFY(opened.store->changesToSave(opened.project).written.empty());
        QVERIFY(opened.store->movedTo(scratch.path("copy")).save(opened.project));
        QVERIFY(filesUnder(scratch.path("copy")) == filesUnder(scratch.path("game")));
    }

    void sculptingRewritesFewFilesAndUndoingRestoresEveryByte()
    {
        Scratch scratch;
        const Path mesh = scratch.write("globe.obj", shuffledObjOf(dryIcosphere(6).globe()));
        const Opened imported =
            openPath(mesh, OpenScope::WholeProject, nullptr, {.isPlanet = true, .seaLevel = 100}).value();
        for (const Level& level : {settledOn(dryIcosphere(6)), *imported.project.findLevel("globe")}) {
            const Scratch folder;
            Opened opened = savedAndOpened(folder, level);
            const auto before = filesUnder(folder.path());
            QCOMPARE(filesUnder(folder.path("game/levels/globe.terrain")).size(), 22U);
            Project edited = opened.project;
            raiseHillAt(edited, {20, 30});
            const FileChanges changes = opened.store->changesToSave(edited);
            QVERIFY(!changes.removed.empty() && changes.removed.size() <= 3);
            QCOMPARE(changes.written.size(), changes.removed.size() + 1);
            QVERIFY(opened.store->save(edited));
            QVERIFY(holdsExactly(openPath(folder.path(globeFile), OpenScope::WhatIsNeeded).value(),
                                 *edited.findLevel("globe")));
            QVERIFY(opened.store->save(opened.project));
            QVERIFY(filesUnder(folder.path()) == before);
            QVERIFY(opened.store->save(Project{opened.project.settings}));
            QVERIFY(!isFolder(folder.path("game/levels/globe.terrain")));
        }
    }

    void commentsSurviveAndTheSeaIsOneLine()
    {
        Scratch scratch;
        savedAndOpened(scratch, settledOn(dryIcosphere(2)));
        std::string text =
            withReplaced(scratch.read(globeFile), "sea_level: 100", "sea_level: 100  # at low tide");
        text =
            withReplaced(text, "trees:\n", "trees:\n  # planted by hand\n  - {name: elm, at: [1.50, 2]}\n");
        scratch.write(globeFile, text);
        Opened opened = openPath(scratch.path("game"), OpenScope::WholeProject).value();
        Level level = *opened.project.findLevel("globe");
        level.ground = planetGround(SharedPlanet(Planet(planetIn(level)->globe(), 104.5)));
        findNamed(level.structures, "elm")->points[0].y = 3;
        opened.project.put(level);
        QCOMPARE(opened.store->changesToSave(opened.project).written.size(), 1U);
        QVERIFY(opened.store->save(opened.project));
        QCOMPARE(
            scratch.read(globeFile),
            withReplaced(withReplaced(text, "sea_level: 100", "sea_level: 104.5"), "[1.50, 2]", "[1.50, 3]"));
    }

    void aDamagedFileIsNamedAndNeverMisread()
    {
        Scratch scratch;
        const Level level = settledOn(dryIcosphere(1));
        savedAndOpened(scratch, level);
        const auto files = filesUnder(scratch.path("game/levels/globe.terrain"));
        QVERIFY(holdsForRandom(200, [&](Random& random) {
            const auto& [name, bytes] = pickFrom(files, random);
            std::string damaged = bytes;
            if (random.between(0, 3) == 0)
                damaged.resize(random.between(0, static_cast<int>(bytes.size()) - 1));
            else
                pickFrom(damaged, random) ^= static_cast<char>(1 << random.between(0, 7));
            scratch.write("game/levels/globe.terrain/" + name, damaged);
            const auto opened = openPath(scratch.path(globeFile), OpenScope::WhatIsNeeded);
            scratch.write("game/levels/globe.terrain/" + name, bytes);
            if (opened)
                RC_ASSERT(planetIn(*opened->project.findLevel("globe")) == planetIn(level));
            else
                RC_ASSERT(opened.error().where.line > 0 &&
                          opened.error().message.find(name) != std::string::npos);
        }));
    }

    void mistakesAreRefusedWithLineAndCause()
    {
        Scratch scratch;
        savedAndOpened(scratch, settledOn(dryIcosphere(4)));
        const std::string text = scratch.read(globeFile);
        const auto check = [&](const std::string& old, const std::string& wrong, const std::string& cause) {
            const auto opened =
                openPath(scratch.write(globeFile, withReplaced(text, old, wrong)), OpenScope::WhatIsNeeded);
            checkMention(errorOf(opened), cause);
            checkMention(
                errorOf(opened),
                fmt::format("globe.yaml:{}:", 1 + std::ranges::count(text.substr(0, text.find(old)), '\n')));
        };
        check("[48.25, 2.5]", "[148.25, 2.5]", "a latitude is from -90 to 90");
        check("[0, 90]", "[0, 90, 3]", "two numbers in degrees");
        check("sea_level: 100", "sea_level: 0", "above 0");
        check("cost: 0.25", "cost: 2", "from 0.05 to 1");
        check("name: oak", "name: mill", "is also named 'mill'");
        check("trees:", "tres:", "did you mean 'trees'?");
        check("trees:", "props:", "only for voxel levels");
        check("radius: 7.5", "cost: 2", "a zone is a circle");
        check("patch: 1", "patch: 0", "also lists patch 0");
        check("patch: 1", "patch: 2", "patch 1 is missing");
        check("faces: globe", "faces: ../globe", "inside the level's folder");
        check("/1-", "/lost-", "lost-");
    }

    void inputsAreSpelledInDegrees()
    {
        const std::string text =
            "format: 1\ninputs:\n"
            "  - {tick: 1, send: Ada, to: [10, -20]}\n"
            "  - {tick: 2, build: hut, at: [1.5, 2], facing: 45, length: 8, width: 4, height: 5}\n"
            "  - {tick: 2, build: shed, at: [3, 4]}\n"
            "  - {tick: 3, remove: mill}\n";
        Scratch scratch;
        const YamlFile file = readYamlFile(scratch.write("inputs.yaml", text)).value();
        const Inputs inputs = readFields(file.root, file.name, [](const Field& root) {
                                  return readInputs(root["inputs"]);
                              }).value();
        QVERIFY(inputs[0].isInDegrees && inputs[0].to == glm::dvec3(10, -20, 0));
        QVERIFY(inputs[1].kind == Input::Kind::Build && inputs[1].heading == 45 &&
                inputs[1].size == glm::dvec3(8, 5, 4));
        QVERIFY(inputs[2].size == Input().size);
        QVERIFY(inputs[3].kind == Input::Kind::Remove && inputs[3].actor == "mill");
        QCOMPARE(writeYaml(newDocument().add("inputs", writeInputs(inputs))), text);
    }

    void anExportSpellsOutPositionsAndLoadsBack()
    {
        const Scratch scratch;
        Level level = settledOn(dryIcosphere(3));
        level.spawns[0].agent = "default";
        const Path game = scratch.path("out/game.yaml");
        QVERIFY(
            exportProject(projectWith(level), scratch.path("out"), {.space = {EnginePreset::Unreal, 0.5}}));
        QVERIFY(holdsExactly(openPath(game, OpenScope::WholeProject).value(), level));

        // Ada stands on the vertex at -Z and faces north. Unreal has Z up, and counts centimetres.
        const YamlFile file = readYamlFile(game).value();
        const Field globe = Field(file.root, file.name)["levels"]["globe"];
        QVERIFY(globe["spawns"].items()[0]["position"].point() == glm::dvec3(0, -5500, 0));
        QVERIFY(globe["spawns"].items()[0]["forward"].point() == glm::dvec3(0, 0, 1));
        QVERIFY(globe["zones"]["square"]["position"].point() == glm::dvec3(0, 0, 5500));
        QVERIFY(globe["routes"]["round"]["waypoints"].items()[0]["forward"].point() == glm::dvec3(0, -1, 0));
        QCOMPARE(globe["walls"].items()[0]["positions"].items().size(), 3U);
        QCOMPARE(globe["walls"].items()[0]["height"].text(), "2.5");

        Project edited = projectWith(level);
        raiseHillAt(edited, {0, 0});
        const auto files = exportProject(edited, scratch.path("out"), {});
        QVERIFY(files && *files == keysOf(filesUnder(scratch.path("out"))));
    }

    void anExportedMeshIsThePlanetAgain()
    {
        const Scratch scratch;
        const Level level = starterPlanet("globe", {.seed = 2, .splits = 3});
        for (const MeshFormat format : {MeshFormat::Glb, MeshFormat::Gltf, MeshFormat::Obj}) {
            QVERIFY(exportProject(projectWith(level), scratch.path(), {.mesh = format}));
            const Path mesh = scratch.path(
                fmt::format("meshes/globe.{}", meshFormatNames[static_cast<std::size_t>(format)]));
            const auto opened =
                openPath(mesh, OpenScope::WholeProject, nullptr, {.isPlanet = true, .seaLevel = 100});
            QCOMPARE(errorOf(opened), "no error");
            const Level& again = *opened->project.findLevel("globe");
            QCOMPARE(opened->project.settings.findAgent(again.agent)->radius, 0);
            QCOMPARE(planetIn(again)->globe().faceCount(), 1280U);
            QCOMPARE(planetIn(again)->landMassCount(), planetIn(level)->landMassCount());
            for (const glm::dvec3& vertex : planetIn(level)->globe().vertices())
                QVERIFY(glm::distance(planetIn(again)->groundAt(vertex).point, vertex) < 1e-3);
        }
    }

    void structuresAreObjectsOfTheMesh()
    {
        const Scratch scratch;
        QVERIFY(exportProject(projectWith(settledOn(dryIcosphere(5))), scratch.path(),
                              {.mesh = MeshFormat::Obj}));
        const std::string obj = scratch.read("meshes/globe.obj");
        for (const std::string name : {"globe", "mill", "oak", "dyke"})
            checkMention(obj, "\no " + name + "\n");

        // The lane runs along the equator, across the date line: 1 wide at sea level, and just over the
        // ground.
        std::size_t corners = 0;
        for (const std::string_view line :
             splitAt(std::string_view(obj).substr(obj.find("\no lane\n")), '\n')) {
            const auto words = splitAt(line, ' ');
            if (words.size() != 4 || (words[0] != "v" && words[0] != "vn"))
                continue;
            const glm::dvec3 point{*parseNumber(words[1]), *parseNumber(words[2]), *parseNumber(words[3])};
            QVERIFY(glm::normalize(point).x < -0.95);
            if (words[0] == "v") {
                QVERIFY(std::abs(std::abs(point.y) - 0.55) < 0.01 &&
                        std::abs(glm::length(point) - 110.1) < 0.1);
                ++corners;
            }
        }
        QVERIFY(corners > 30);
    }

    void whatNeedsVoxelsIsRefused()
    {
        const Scratch scratch;
        Project project = projectWith(settledOn(dryIcosphere(1)));
        checkMention(errorOf(exportProject(project, scratch.path(), {.writesVox = true})), "has no voxels");
        checkMention(errorOf(exportProject(project, scratch.path(), {.zone = "square"})), "export it whole");
        QVERIFY(filesUnder(scratch.path()).empty());

        project.put(starterLevel("yard"));
        std::vector<Error> warnings;
        QVERIFY(exportProject(project, scratch.path(), {.writesVox = true}, nullptr, &warnings));
        QCOMPARE(joined(keysOf(filesUnder(scratch.path("vox"))), " "), "yard.vox");
        QCOMPARE(warnings.size(), 1U);
    }
};

const bool hasPlanetFilesSuite = addSuite<PlanetFilesTest>("planet_files");

} // namespace waywright

#include "planet_files_test.moc"
