#include "core/base/text.h"
#include "core/formats/recordings/recording_format.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/app/cli/running.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QXmlStreamReader>

namespace waywright {
namespace {

constexpr const char* smallMap = "type octile\nheight 3\nwidth 4\nmap\n.@.T\n.@.@\n...@\n";

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyCommandWorksOnASideView()
    {
        Scratch scratch;
        const auto answerTo = [&](const QString& arguments) { return runIn(scratch.path(), arguments); };
        scratch.write("steps.tmx",
                      R"(<map orientation="orthogonal" width="30" height="10" tilewidth="1" tileheight="1">
<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="gone.png"/></tileset>
<objectgroup name="solid"><object y="10" width="30" height="1"/><object x="10" y="8" width="20" height="2"/></objectgroup>
<objectgroup name="tower wall"><object x="20" y="4.65" width="10" height="3.35"/></objectgroup></map>)");
        const Answer info = answerTo("info steps.tmx --kind platform");
        QVERIFY(info["kind"] == "platform" && info["polygons"] == 3 &&
                info.errors.contains("steps.tmx:2:1: warning"));
        QCOMPARE(info["solid_layers"], (QJsonArray{"solid", "tower wall"}));
        QCOMPARE(answerTo("info steps.tmx --kind voxel")["kind"], "voxel");
        QCOMPARE(answerTo("info steps.tmx --solid-layers solid")["solids"], 2);
        QCOMPARE(answerTo("info steps.tmx --solid-layers solid --solid-layers \"tower wall\"")["solids"], 3);
        QCOMPARE(answerTo("check steps.tmx")["problems"][0]["code"], "import");

        QCOMPARE(answerTo("import steps.tmx -o game")["level"], "game/levels/steps.yaml");
        const Answer path = answerTo("path game --from 2,1 --to 15,9 --trace trace.yaml");
        QVERIFY(path.status == 0 && path["points"][0] == (QJsonArray{2, 0}) &&
                path["points"].toArray().last() == (QJsonArray{15, 2}));
        QVERIFY(QJsonDocument(path["legs"].toArray()).toJson().contains("jump") &&
                std::abs(path["cost"].toDouble() - 13.0 / 6) < 0.3);
        QVERIFY(scratch.read("trace.yaml").find("x: 15, y: -2") != std::string::npos);
        const Answer high = answerTo("path game --from 2,1 --to 25,9");
        QVERIFY2(high.status == 1 &&
                     high["reason"].toString().contains("needs a jump of 3.4; this agent jumps 3"),
                 qPrintable(high["reason"].toString()));
        QVERIFY(answerTo("path game --from 2,1,0 --to 3,1").errors.contains("x,y"));
        QCOMPARE(answerTo("audit game --queries 20")["succeeded"], 20);
        QVERIFY(answerTo("export game -o out --preset godot")["files"].toArray().contains(
            "out/meshes/steps.glb"));
        QCOMPARE(answerTo("info out")["polygons"], 3);

        std::string level = scratch.read("game/levels/steps.yaml");
        scratch.write("game/levels/steps.yaml",
                      level.replace(level.find("[]"), 2, "[{name: player, at: [2, 0]}]"));
        scratch.write("game/scenarios/hop.yaml",
                      "format: 1\nlevel: steps\nseconds: 9\ninputs:\n- {tick: 1, hold: player, run: right, "
                      "jump: true}\n- {tick: 9, send: player, to: [15, 2]}\n"
                      "expect: [{npc: player, always: health > 0}]\n");
        const Answer run = answerTo("simulate game/scenarios/hop.yaml --record run.wwrun");
        QVERIFY2(std::abs(run["actors"][0]["at"][0].toDouble() - 15) < 1 && run["actors"][0]["at"][1] == 2,
                 qPrintable(run.errors));
        QCOMPARE(answerTo("simulate run.wwrun")["same_as_recorded"], true);
        QCOMPARE(answerTo("test game")["passed"], 1);

        scratch.write("small.map", smallMap);
        QVERIFY(answerTo("import small.map --kind platform -o game").errors.contains("needs a Tiled map"));
        QCOMPARE(answerTo("info small.map --solid-layers a").status, 2);
        QCOMPARE(answerTo("info game --kind voxel").status, 2);
    }

    void navmeshPathsAndTheirAudit()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        const Answer path =
            runIn(scratch.path(), "path small.map --from 0.5,1,0.5 --to 2.5,1,0.5 --algorithm anyangle");
        QVERIFY(path.status == 0 && path["optimal"].toBool() && path["points"].toArray().size() == 4);
        QVERIFY(std::abs(path["cost"].toDouble() - (1 + 2 * std::hypot(0.5, 1.5))) < 1e-9);

        const Answer audit = runIn(scratch.path(), "audit small.map --queries 50 --seed 7");
        QVERIFY(audit.status == 0 && audit["queries"] == 50 && audit["succeeded"] == 50 &&
                audit["left_surface"] == 0);
        QCOMPARE(runIn(scratch.path(), "audit small.map --algorithm jps").status, 2);

        scratch.write("split.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
        const Answer refused =
            runIn(scratch.path(), "path split.map --from 0.5,1,0.5 --to 2.5,1,0.5 --algorithm funnel");
        QVERIFY(refused.status == 1 && refused["expanded"] == 0);
        QCOMPARE(refused["obstacle"]["what"].toString(), "a wall 4 high");
    }

    void aMeshCanBeReadAsAPlanet()
    {
        Scratch scratch;
        // An octahedron with a lake at its south pole.
        const std::string open = "v 12 0 0\nv 0 0 -12\nv -12 0 0\nv 0 0 12\nv 0 12 0\nv 0 -8 0\n"
                                 "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\n";
        scratch.write("open.obj", open);
        scratch.write("gem.obj", open + "f 1 4 6\n");
        const QString gem = " gem.obj --kind planet --sea-level 10";
        const Answer info = runIn(scratch.path(), "info" + gem);
        QVERIFY(info["kind"] == "planet" && info["faces"] == 8 && info["land_masses"] == 1);
        const Answer path = runIn(scratch.path(), "path --from 0,0 --to 0,90" + gem);
        QVERIFY(path["optimal"].toBool() && std::abs(path["cost"].toDouble() - 5 * std::acos(-1)) < 1e-9);
        QVERIFY(std::abs(path["draped_length"].toDouble() - std::hypot(12, 12)) < 1e-9);
        QVERIFY(std::abs(path["points"].toArray().last()[2].toDouble() + 12) < 1e-9);
        QCOMPARE(runIn(scratch.path(), "path --from 0,0 --to -90,0" + gem).status, 1);
        QCOMPARE(runIn(scratch.path(), "audit --queries 200" + gem)["succeeded"].toInt(), 200);
        QCOMPARE(runIn(scratch.path(), "simulate --ticks 1" + gem).status, 0);
        QVERIFY(runIn(scratch.path(), "info gem.obj --kind planet")
                    .errors.contains("this ground lies from 8 to 12"));
        QVERIFY(runIn(scratch.path(), "info open.obj --kind planet --sea-level 10")
                    .errors.contains("the mesh is open at"));
    }

    void everyCommandWorksOnASavedPlanet()
    {
        Scratch scratch;
        const auto answerTo = [&](const QString& arguments) { return runIn(scratch.path(), arguments); };
        scratch.write("gem.obj", "v 12 0 0\nv 0 0 -12\nv -12 0 0\nv 0 0 12\nv 0 12 0\nv 0 -8 0\n"
                                 "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n");
        QCOMPARE(answerTo("import gem.obj --kind planet --sea-level 10 -o game").status, 0);
        std::string level = scratch.read("game/levels/gem.yaml");
        level.replace(level.find("spawns: []"), 10, "spawns: [{name: Ada, behavior: idler, at: [0, 0]}]");
        scratch.write("game/behaviors/idler.yaml", "format: 1\ninitial: idle\nstates: {idle: {}}\n");
        scratch.write("game/levels/gem.yaml",
                      level + "buildings: [{name: mill, at: [0, 45], length: 2, width: 2}]\n");
        QCOMPARE(answerTo("check game").status, 0);
        QCOMPARE(answerTo("info game")["buildings"], 1);

        // The way leads by two corners of the mill, which lie 1 ahead and 1 aside on the plane that touches
        // the sea.
        const double pi = std::acos(-1);
        const double around = 10 * (2 * std::acos(1.1 / std::sqrt(2 * 1.02)) + std::acos(1 / 1.02));
        const Answer path = answerTo("path game --from 0,0 --to 0,90 --trace way.trace.yaml");
        QVERIFY(path["optimal"].toBool() && std::abs(path["cost"].toDouble() - around) < 1e-3);
        QCOMPARE(path["corners"].toArray().size(), 4);
        QVERIFY(std::abs(path["corners"][1][1].toDouble() - (45 - std::atan(0.1) * 180 / pi)) < 0.01);
        QVERIFY(scratch.read("way.trace.yaml").find("x: 90, y: 0}") != std::string::npos);
        QVERIFY(answerTo("path game --from 0,0,0 --to 0,90").errors.contains("latitude,longitude"));
        QCOMPARE(answerTo("path game --from 0,0 --to 0,45").status, 1);
        QCOMPARE(answerTo("audit game --queries 100")["succeeded"], 100);

        scratch.write("game/scenarios/stroll.yaml",
                      "format: 1\nlevel: gem\nseconds: 20\ninputs:\n"
                      "  - {tick: 1, send: Ada, to: [10, 90]}\n"
                      "  - {tick: 5, remove: mill}\n"
                      "  - {tick: 9, build: hut, at: [8, 60], length: 1, width: 1}\n"
                      "expect: [{npc: Ada, always: health > 0}]\n");
        QCOMPARE(answerTo("test game")["passed"], 1);
        const Answer run = answerTo("simulate game/scenarios/stroll.yaml --record stroll.wwrun");
        QVERIFY(std::abs(run["actors"][0]["at"][0].toDouble() - 10) < 1 &&
                std::abs(run["actors"][0]["at"][1].toDouble() - 90) < 1);
        QVERIFY(answerTo("simulate stroll.wwrun")["same_as_recorded"].toBool());
        QCOMPARE(answerTo("why stroll.wwrun --npc Ada --tick 3")["state"], "idle");
        QCOMPARE(answerTo("export game -o out --preset unity").status, 0);
        QCOMPARE(answerTo("simulate stroll.wwrun --project out")["hash"], run["hash"]);

        scratch.write("game/levels/gem.yaml",
                      level + "roads: [{name: lane, cost: 0.25, points: [[0, 0], [0, 90]]}]\n");
        const Answer ride = answerTo("path game --from 0,0 --to 0,90");
        QVERIFY(!ride["optimal"].toBool() && std::abs(ride["cost"].toDouble() - 5 * pi / 4) < 1e-3);
        QVERIFY(std::abs(ride["length"].toDouble() - 5 * pi) < 1e-3);
    }

    void aPlanetIsGeneratedFromASeed()
    {
        const Scratch scratch;
        const auto answerTo = [&](const QString& arguments) { return runIn(scratch.path(), arguments); };
        const QString generate = "import --generate --kind planet --detail 3 --sea-level 50 --seed ";
        QCOMPARE(answerTo(generate + "4 -o a")["level"].toString(), "a/levels/planet.yaml");
        QVERIFY(answerTo(generate + "4 -o b").status == 0 && answerTo(generate + "5 -o c").status == 0);
        QVERIFY(filesUnder(scratch.path("a/levels")) == filesUnder(scratch.path("b/levels")));
        QVERIFY(filesUnder(scratch.path("a/levels")) != filesUnder(scratch.path("c/levels")));
        const Answer info = answerTo("info a");
        QVERIFY(info["kind"] == "planet" && info["faces"] == 1280 && info["sea_level"] == 50);
        QCOMPARE(answerTo("check a").status, 0);

        QVERIFY(answerTo(generate + "4 -o d --relief 0.5").errors.contains("--relief is for voxel hills"));
        QVERIFY(answerTo("import --generate --detail 3 -o d").errors.contains("add --kind planet"));
        QVERIFY(answerTo("info a --sea-level 49").errors.contains("saved with its sea at 50"));
        QVERIFY(answerTo("bench a none.scen").errors.contains("only a voxel level has"));
        QVERIFY(answerTo("export a -o d --vox").errors.contains("has no voxels"));
        QVERIFY(!isFolder(scratch.path("d")));
    }

    void testsPassFailAndWriteJunit()
    {
        Scratch scratch;
        scratch.copySample("castle");
        const Answer whole = runIn(scratch.path(), "test castle --seeds 2");
        QVERIFY(whole.status == 0 && whole["passed"].toInt() >= 5 && whole["failed"] == 0 &&
                !whole["unreached"].toArray().isEmpty());

        scratch.write("castle/scenarios/odd.yaml", "format: 1\nlevel: castle\nseconds: 1\nexpect: [{npc: "
                                                   "Aldric, always: \"health < 5 and '<b>&' == ''\"}]");
        const Answer broken = runIn(scratch.path(), "test castle --seeds 1 --junit out/junit.xml");
        QVERIFY(broken.status == 1 && broken["failed"] == 1);
        QStringList messages;
        int cases = 0;
        QXmlStreamReader xml(QByteArray::fromStdString(scratch.read("out/junit.xml")));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure")
                messages.append(xml.attributes().value("message").toString());
            cases += xml.isStartElement() && xml.name() == u"testcase" ? 1 : 0;
        }
        QVERIFY(!xml.hasError() && cases == whole["passed"].toInt() + 1);
        QCOMPARE(
            messages,
            QStringList{
                "expected: Aldric always has health < 5 and '<b>&' == ''; actual: at 0 s, health was 100"});

        scratch.write("castle/scenarios/odd.yaml", "format: 1\nlevel: castle\nsecnds: 1");
        const Answer misspelt = runIn(scratch.path(), "test castle --junit out/junit.xml");
        QVERIFY(scratch.read("out/junit.xml").find("errors=\"1\"") != std::string::npos);
        QVERIFY(misspelt.status == 2 &&
                misspelt.errors.startsWith("castle/scenarios/odd.yaml:3:1: unknown key"));
        QCOMPARE(runIn(scratch.path(), "export castle -o game").status, 0);
    }

    void generatedTerrainFollowsItsSeedAndSize()
    {
        const Scratch scratch;
        const auto voxelsWith = [&](const QString& options) {
            const QString level =
                runIn(scratch.path(), "import --generate --size 40,30,50 -o game " + options)["level"]
                    .toString();
            const Answer info = runIn(scratch.path(), "info " + level);
            return info["size"][0] == 40 && info["size"][2] == 50 ? info["solid_voxels"].toInt() : -1;
        };
        QVERIFY(voxelsWith("--seed 3") > 0 && voxelsWith("--seed 3") == voxelsWith("--seed 3") &&
                voxelsWith("--seed 4") != voxelsWith("--seed 3"));
        QCOMPARE(runIn(scratch.path(), "import --generate --size 9999,30,50 -o game").status, 2);
    }

    void whyReadsALevelAScenarioOrARecording()
    {
        Scratch scratch;
        scratch.copySample("castle");
        const auto first = [&](const QString& arguments) {
            return runIn(scratch.path(), "why " + arguments)["transitions"].toArray().at(0).toObject();
        };
        QCOMPARE(first("castle --npc Aldric --tick 9 --to flee")["why"].toString(),
                 "flee needs health < 25; health was 100");
        const QString scenario = "castle/scenarios/wounded_guard_flees.yaml";
        QCOMPARE(first(scenario + " --npc Aldric --tick 9 --to flee")["closest_tick"].toInt(), 300);
        QCOMPARE(runIn(scratch.path(), "simulate " + scenario + " --record runs/one.rec").status, 0);
        QCOMPARE(first("runs/one.rec --npc Aldric --tick 300 --from global --to flee")["outcome"].toString(),
                 "fired");
        QVERIFY(runIn(scratch.path(), "simulate runs/one.rec")["same_as_recorded"].toBool());
        QVERIFY(runIn(scratch.path(), "why castle --npc Aldrik --tick 9")
                    .errors.contains("did you mean 'Aldric'?"));
    }
    void aMapReadsTheSameBeforeAndAfterImport()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        QCOMPARE(runIn(scratch.path(), "import small.map -o game")["level"].toString(),
                 "game/levels/small.yaml");
        QCOMPARE(runIn(scratch.path(), "import small.map -o game")["level"].toString(),
                 "game/levels/small_2.yaml");
        for (const QString level : {"small.map", "game/levels/small.yaml"}) {
            const Answer info = runIn(scratch.path(), "info " + level);
            QCOMPARE(info["kind"].toString(), "voxel");
            QCOMPARE(info["solid_voxels"].toInt(), 12 + 5 * 4);
            QCOMPARE(info["size"].toArray(), QJsonArray({4, 5, 3}));
            const Answer path =
                runIn(scratch.path(), "path " + level + " --from 0,1,0 --to 2.2,9,0.7 --algorithm astar");
            QCOMPARE(path.status, 0);
            QCOMPARE(path["cost"].toDouble(), 6.0);
            QCOMPARE(path["points"].toArray().last().toArray(), QJsonArray({2.5, 1, 0.5}));
            QVERIFY(path["optimal"].toBool());
        }
    }

    void theStatusTellsNoFromBadInput()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        const Answer wall = runIn(scratch.path(), "path small.map --from 0,1,0 --to 1,9,0");
        QCOMPARE(wall.status, 1);
        QCOMPARE(wall["found"], QJsonValue(false));
        QCOMPARE(runIn(scratch.path(), "path small.map --from -1,1,0 --to 0,1,0").status, 1);
        for (const char* wrong :
             {"path small.map --from 0,1 --to 1,1,0",
              "path small.map --from 0,1,0 --to 0,1,0 --algorithm best", "info absent.map",
              "simulate small.map --ticks -1", "try small.map --ticks 1", "dance", ""}) {
            const Answer answer = runIn(scratch.path(), wrong);
            QVERIFY2(answer.status == 2 && !answer.errors.isEmpty() && answer.json.contains("error"), wrong);
        }
        scratch.write("cut.map", "type octile\nheight 3\nwidth 4\nmap\n....\n");
        QVERIFY(runIn(scratch.path(), "import cut.map -o game").errors.startsWith("cut.map:5:1: "));
        QVERIFY(!isFolder(scratch.path("game")));
    }

    void benchGivesACostAQuery()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        scratch.write("small.scen",
                      "version 1\n0\tan old name.map\t4\t3\t0\t0\t2\t0\t6\n0 x 4 3 0 0 3 0 0\n\n");
        QCOMPARE(runIn(scratch.path(), "bench small.map small.scen --algorithm dijkstra")["costs"].toArray(),
                 QJsonArray({6, QJsonValue()}));
    }

    void aPathIsWhatAnNpcWouldWalkOrElseLeadsToTheNearestPlace()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        // Round two corners of the wall, between the middles of two cells.
        const Answer walked = runIn(scratch.path(), "path small.map --from 0,1,0 --to 2,1,0 --agent point");
        QVERIFY(walked["algorithm"] == "anyangle" &&
                std::abs(walked["cost"].toDouble() - (1 + std::sqrt(10))) < 1e-6);
        const Answer beyond = runIn(scratch.path(), "path small.map --from 0,1,0 --to -5,1,2.5");
        QVERIFY(beyond.status == 1 && beyond["found"] == false);
        QCOMPARE(beyond["partial"]["points"].toArray().last().toArray(), QJsonArray({0.5, 1, 2.5}));
    }

    void aTraceHoldsEveryExpansion()
    {
        Scratch scratch;
        scratch.write("small.map", smallMap);
        const Answer path = runIn(
            scratch.path(), "path small.map --from 0,1,0 --to 2,1,0 --algorithm astar --trace a.trace.yaml");
        const std::vector<Data> events =
            parseYaml(scratch.read("a.trace.yaml"), "").value().find("events")->children;
        QCOMPARE(std::ranges::count_if(
                     events, [](const Data& event) { return event.find("type")->text == "expanding"; }),
                 path["expanded"].toInt());
        QCOMPARE(events.back().find("g")->text, "6");
    }

    void anExportSimulatesLikeItsProject()
    {
        Scratch scratch;
        scratch.copySample("castle");
        QVERIFY(runIn(scratch.path(), "export castle -o out")["files"].toArray().contains("out/game.yaml"));
        const Answer original = runIn(
            scratch.path(), "simulate castle/levels/castle.yaml --ticks 600 --seed 3 --record run.wwrun");
        QVERIFY(original["transitions"].toInt() > 0);
        QCOMPARE(runIn(scratch.path(), "simulate out/game.yaml --ticks 600 --seed 3").json, original.json);
        QCOMPARE(formatHash(loadRecording(scratch.path("run.wwrun")).value().samples.back().hash),
                 original["hash"].toString().toStdString());
    }

    void aProjectWithAnErrorFailsItsCheckAndIsNotExported()
    {
        Scratch scratch;
        scratch.copySample("castle");
        QCOMPARE(runIn(scratch.path(), "check castle")["problems"].toArray().size(), 0);
        scratch.write("castle/behaviors/lost.yaml", "format: 1\ninitial: b\nstates: {a: {}}\n");
        const Answer check = runIn(scratch.path(), "check castle");
        QCOMPARE(check.status, 1);
        QCOMPARE(check["problems"][0]["code"].toString(), "unknown-state");
        QCOMPARE(check["problems"][0]["line"].toInt(), 2);
        QCOMPARE(runIn(scratch.path(), "export castle -o out").status, 2);
        QVERIFY(!isFolder(scratch.path("out")));
    }

    void tryGivesTheReferenceAnswers()
    {
        const Path folder = referenceData() / "behaviors";
        if (!isFolder(folder))
            QSKIP("../shared/data/behaviors is missing");
        for (const std::string name : {"order", "priority", "unwind"}) {
            const QStringList lines =
                QString::fromStdString(readFile(folder / (name + ".txt"), 1 << 20).value())
                    .split('\n', Qt::SkipEmptyParts);
            const QJsonArray ticks = runIn(folder, lines[0].section(' ', 1))["ticks"].toArray();
            QCOMPARE(ticks.size(), lines.size() - 2);
            for (int i = 0; i < ticks.size(); ++i) {
                const QJsonValue tick = ticks[i];
                QCOMPARE(QString("%1\t%2\t%3")
                             .arg(tick["tick"].toInt())
                             .arg(tick["active"].toVariant().toStringList().join('/'))
                             .arg(tick["variables"][lines[1].section('\t', 2)].toInt()),
                         lines[i + 2]);
            }
        }
    }
};

const bool hasCommandLineSuite = addSuite<CommandLineTest>("command_line");

} // namespace waywright

#include "command_line_test.moc"
