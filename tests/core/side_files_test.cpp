#include "core/base/named.h"
#include "core/exchange/exporters.h"
#include "core/exchange/opening.h"
#include "core/exchange/surface_mesh.h"
#include "core/formats/recordings/recording_format.h"
#include "core/level/templates.h"
#include "core/worlds/side/side_kind.h"
#include "tests/core/replaced_text.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

const std::string caveText = R"(format: 1
# The first room.
kind: platform
agent: jumper
spawns:
  - {name: player, at: [2, 0], facing: 180}
zones:
  exit: {from: [20, 0], to: [22, 3]}
shapes:
  - name: rock   # all round
    outline: [[-2, -2], [26, -2], [26, 14], [-2, 14]]
    holes:
      - [[0, 0], [24, 0], [24, 12], [0, 12]]
    image: rock.png
  # Too high?
  - {name: shelf, kind: platform, outline: [[10, 2.75], [14, 2.75], [14, 3], [10, 3]]}
)";

const std::string dashText = R"(format: 1
level: cave
seconds: 5
inputs:
  - {tick: 1, hold: player, run: left, climb: up, jump: true}
  - {tick: 2, hold: player}
  - {tick: 3, send: player, to: [400, 3]}  # no latitude
)";

Path writeCave(Scratch& scratch, const std::string& level = caveText)
{
    scratch.write("game/waywright.yaml",
                  "format: 1\nagents:\n  jumper: {jump_height: 3.5, strategy: closest}\n");
    scratch.write("game/levels/rock.png", "pixels");
    scratch.write("game/scenarios/dash.yaml", dashText);
    return scratch.write("game/levels/cave.yaml", level);
}

/// The bytes of images and the empty voxel map are compared by their addresses, which loading changes.
Level withoutAddresses(Level level)
{
    static const VoxelMap none;
    level.voxels = none;
    for (SideShape& shape : shapesToEdit(level))
        shape.image.bytes.reset();
    return level;
}

} // namespace

class SideFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatADesignerTypes()
    {
        Scratch scratch;
        writeCave(scratch);
        const Opened opened = openPath(scratch.path("game"), OpenScope::WholeProject).value();
        QVERIFY(opened.unreadable.empty());
        const Level& level = *opened.project.findLevel("cave");
        QVERIFY(isSideView(level) && level.spawns[0].at == glm::dvec3(2, 0, 0));
        QVERIFY(level.zones[0].box == (CellBox{{20, 0, -1}, {23, 4, 1}}));
        QVERIFY(shapesIn(level)[0].rings ==
                (std::vector{rectangleRing({-2, -2}, {26, 14}), rectangleRing({0, 0}, {24, 12})}));
        QCOMPARE(*shapesIn(level)[0].image.bytes, "pixels");
        QVERIFY(shapesIn(level)[1].kind == SideShape::Kind::Platform &&
                shapesIn(level)[1].color == SideShape::usualColors[1]);
        const Agent jumper = opened.project.settings.findAgent("jumper").value();
        QVERIFY(jumper.gait == Gait{.jumpHeight = 3.5} &&
                jumper.pursuit == Pursuit{Pursuit::Strategy::Closest});
        const Inputs& inputs = opened.project.findScenario("dash")->inputs;
        QVERIFY(inputs[0].kind == Input::Kind::Hold && inputs[0].run == -1 && inputs[0].climb == 1 &&
                inputs[0].jumps);
        QVERIFY(inputs[1].run == 0 && inputs[1].climb == 0 && !inputs[1].jumps);
        QVERIFY(inputs[2].isFlat && !inputs[2].isInDegrees && inputs[2].to == glm::dvec3(400, 3, 0));

        const Path file = scratch.path("run.yaml");
        const auto project = std::make_shared<Project>();
        project->put(starterSideView("cave"));
        QVERIFY(
            saveRecording({.level = {"cave"}, .ticks = 9, .inputs = inputs, .exported = project}, file, {}));
        QVERIFY(loadRecording(file)->inputs == inputs);
    }

    void anEditChangesOnlyItsOwnText()
    {
        Scratch scratch;
        writeCave(scratch);
        Opened opened = openPath(scratch.path("game"), OpenScope::WholeProject).value();
        QVERIFY(opened.store->changesToSave(opened.project).written.empty());
        Level level = *opened.project.findLevel("cave");
        shapesToEdit(level)[0].rings[1][2].y = 11.5;
        shapesToEdit(level)[1].rings[0][0].x = 9;
        opened.project.put(level);
        opened.project.settings.agents[0].gait.jumpHeight = 4;
        QVERIFY(opened.store->save(opened.project));
        QCOMPARE(scratch.read("game/levels/cave.yaml"),
                 withReplaced(withReplaced(caveText, "[24, 12]", "[24, 11.5]"), "[10, 2.75]", "[9, 2.75]"));
        QCOMPARE(scratch.read("game/waywright.yaml"),
                 "format: 1\nagents:\n  jumper: {jump_height: 4, strategy: closest}\n");
        QCOMPARE(scratch.read("game/scenarios/dash.yaml"), dashText);
    }

    void randomEditsComeBackExactly()
    {
        QVERIFY(holdsForRandom(15, [](Random& random) {
            Scratch scratch;
            writeCave(scratch);
            for (int round = 0; round < 2; ++round) {
                Opened opened = openPath(scratch.path("game"), OpenScope::WholeProject).value();
                const SideSource source = randomSideView(random, 6);
                Level level = *opened.project.findLevel("cave");
                level.ground = sideGround(source.shapes);
                for (std::size_t i = 0; i < shapesIn(level).size(); ++i)
                    shapesToEdit(level)[i].name = i == 0 ? "rock" : std::to_string(i);
                shapesToEdit(level)[0].image = {"images/a b.png",
                                                std::make_shared<std::string>("new"),
                                                {random.unit(), -1},
                                                {-2, 0.1 + random.unit()},
                                                30};
                shapesToEdit(level)[1].properties = Data::map().add("slippery", Data::ofBoolean(true));
                opened.project.put(level);
                Agent& agent = opened.project.settings.agents[0];
                agent.gait = source.mover.gait;
                agent.gait.flies = round == 0;
                agent.pursuit = {Pursuit::Strategy::Quickest, random.between(1, 16), random.unit()};
                RC_ASSERT(opened.store->save(opened.project).has_value());
                const Project again = openPath(scratch.path("game"), OpenScope::WholeProject).value().project;
                RC_ASSERT((withoutAddresses(*again.findLevel("cave")) == withoutAddresses(level)));
                RC_ASSERT(*shapesIn(*again.findLevel("cave"))[0].image.bytes == "new");
                RC_ASSERT((again.settings.agents[0] == agent));
            }
        }));
    }

    void mistakesAreNamedWithTheirLines()
    {
        const std::vector<std::array<std::string, 3>> mistakes{
            {"[2, 0]", "[2, 0, 0]", ":6:24: in a side view this is two numbers"},
            {"[26, -2], [26, 14], ", "", ":11:14: an outline or a hole needs three points"},
            {"[26, 14]", "[26, 1e6]", "a number from -100000 to 100000"},
            {"name: shelf", "name: rock", "the shape on line 10 is also named 'rock'"},
            {"kind: platform, ", "kind: platfrom, ", "did you mean 'platform'"},
            {"rock.png", "../rock.png", ":14:12: a shape's image must be inside"},
            {"rock.png", "{file: rock.png, size: [0, 1]}", "cannot be 0"},
            {"zones:", "props: []\nzones:",
             ":7:1: 'props' is only for voxel levels, and this is a side view"},
            {"[22, 3]", "[22, 3], cost: 2", "'cost' is only for zones of voxel levels"},
            {"kind: platform\n", "\n", ":9:1: 'shapes' is only for a level with 'kind: platform'"}};
        for (const auto& [from, to, cause] : mistakes) {
            Scratch scratch;
            const std::string error = errorOf(
                openPath(writeCave(scratch, withReplaced(caveText, from, to)), OpenScope::WhatIsNeeded));
            QVERIFY2(error.find(cause) != std::string::npos, error.c_str());
        }
        Scratch scratch;
        scratch.write("waywright.yaml", "format: 1\nagents:\n  a: {air_control: 2}\n");
        QVERIFY(errorOf(openPath(scratch.path(), OpenScope::WholeProject))
                    .ends_with(":3:20: 'air_control' needs a number from 0 to 1, not '2'"));
    }

    void anExportHasShapesImagesAndGaits()
    {
        Scratch scratch;
        Project project = openPath(writeCave(scratch), OpenScope::WhatIsNeeded).value().project;
        const ExportSettings settings{{EnginePreset::Unity, 0.5}, MeshFormat::Obj};
        QCOMPARE(exportProject(project, scratch.path("out"), settings).value().size(), 4U);
        const std::string game = scratch.read("out/game.yaml");
        QVERIFY2(game.find("position: [-1, 0, 0]") != std::string::npos &&
                     game.find("safe_fall: 12") != std::string::npos,
                 game.c_str());
        const Project back = openPath(scratch.path("out"), OpenScope::WholeProject).value().project;
        Level level = *back.findLevel("cave");
        QCOMPARE(*shapesIn(level)[0].image.bytes, "pixels");
        const std::string image = std::exchange(shapesToEdit(level)[0].image.file, "rock.png");
        level.spawns[0].agent.clear();
        QVERIFY(withoutAddresses(level) == withoutAddresses(*project.findLevel("cave")));
        QVERIFY(back.settings.findAgent("jumper").value() == project.settings.agents[0]);

        shapesToEdit(level)[0].image = {};
        project.put(level);
        QVERIFY(exportProject(project, scratch.path("out"), {}) && !isFile(scratch.path("out/" + image)));
        QVERIFY(errorOf(exportProject(project, scratch.path("out"), {.writesVox = true}))
                    .find("is a side view") != std::string::npos);
        QVERIFY(
            errorOf(exportProject(project, scratch.path("out"), {.zone = "exit"})).find("export it whole") !=
            std::string::npos);
    }

    void aMeshEnclosesTheAreaOfItsShapes()
    {
        Scratch scratch;
        const Project project = openPath(writeCave(scratch), OpenScope::WhatIsNeeded).value().project;
        const SurfaceMesh mesh = surfaceOf(*project.findLevel("cave"), glm::dmat3(1)).value();
        std::vector<long> volumes;
        for (const SurfaceMesh::Object& object : mesh.objects) {
            double volume = 0;
            for (const SurfaceMesh::Face& face : object.parts[0].faces)
                volume += glm::dot(face.corners[0], glm::cross(face.corners[1], face.corners[2])) / 6;
            volumes.push_back(std::lround(volume * 100));
        }
        QCOMPARE(volumes, (std::vector<long>{(28 * 16 - 24 * 12) * 100, 100}));
    }
};

const bool hasSideFilesSuite = addSuite<SideFilesTest>("side_files");

} // namespace waywright

#include "side_files_test.moc"
