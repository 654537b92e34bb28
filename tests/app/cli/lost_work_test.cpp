#include "core/base/named.h"
#include "core/exchange/opening.h"
#include "core/level/templates.h"
#include "core/project/game_export.h"
#include "tests/app/cli/running.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <QXmlStreamReader>
#include <fmt/format.h>

namespace waywright {
namespace {

std::string floorObj(int side)
{
    return fmt::format("v 0 0 0\nv 0 0 {0}\nv {0} 0 {0}\nv {0} 0 0\nf 1 2 3 4\n", side);
}

Project projectIn(const Path& folder)
{
    return ProjectStore(folder).load().value().project;
}

} // namespace

class LostWorkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void replacingTheGroundKeepsWhatStandsOnIt()
    {
        Scratch scratch;
        scratch.write("yard.obj", floorObj(20));
        QCOMPARE(runIn(scratch.path(), "import yard.obj -o game --voxel-size 1").status, 0);
        ProjectStore store(scratch.path("game"));
        Project project = store.load().value().project;
        Level level = *project.findLevel("yard");
        level.spawns = {{.name = "near", .at = {2.5, 0, 2.5}}, {.name = "far", .at = {15.5, 0, 15.5}}};
        level.routes = {{.name = "round", .waypoints = {{{3.5, 0, 3.5}}, {{16.5, 0, 3.5}}}}};
        level.zones = {{"porch", {{1, 0, 1}, {4, 2, 4}}}, {"pond", {{14, 0, 14}, {18, 2, 18}}}};
        level.props = {{.name = "crate", .at = {5.5, 0.5, 5.5}}, {.name = "barrel", .at = {18.5, 0.5, 5.5}}};
        level.links = {{.name = "rope", .from = {1.5, 0, 7.5}, .to = {7.5, 0, 7.5}}};
        level.seeds = {{.name = "cellar", .at = {8.5, 0, 1.5}}};
        level.materials[0].cost = 3;
        level.properties = Data::map().add("music", Data::ofText("calm"));
        project.put(level);
        QVERIFY(store.save(project));

        scratch.write("yard.obj", floorObj(10));
        const Answer replaced = runIn(scratch.path(), "import yard.obj -o game --voxel-size 1 --replace");
        QStringList stranded;
        for (const auto& each : replaced["without_footing"].toArray())
            stranded.append(each.toObject()["name"].toString());
        QCOMPARE(stranded, (QStringList{"far", "round", "barrel", "pond"}));
        const Level after = *projectIn(scratch.path("game")).findLevel("yard");
        QCOMPARE(after.voxels.solidCount(), 100);
        level.voxels = after.voxels;
        level.source = after.source;
        QVERIFY(after == level);

        const auto files = filesUnder(scratch.path("game"));
        QVERIFY(runIn(scratch.path(),
                      "import --generate --kind planet --detail 1 --name yard -o game --replace")["error"]
                    .toString()
                    .contains("would be lost"));
        QVERIFY(filesUnder(scratch.path("game")) == files);
        const std::string broken = scratch.read("game/levels/yard.yaml") + "oops: [";
        scratch.write("game/levels/yard.yaml", broken);
        QCOMPARE(runIn(scratch.path(), "import yard.obj -o game --replace").status, 2);
        QCOMPARE(scratch.read("game/levels/yard.yaml"), broken);
    }

    void importsAtOnceAllSurvive()
    {
        for (int round = 0; round < 3; ++round) {
            const Scratch scratch;
            std::array<QProcess, 6> imports;
            for (int i = 0; i < std::ssize(imports); ++i)
                startIn(scratch.path(), QString("import --generate --size %1,8,16 -o game").arg(16 + i),
                        imports[i]);
            std::set<QString> files;
            for (QProcess& process : imports)
                files.insert(answerOf(process)["level"].toString());
            std::set<int> widths;
            for (const auto& [name, level] : projectIn(scratch.path("game")).levels)
                widths.insert(level->voxels.bounds().size().x);
            QCOMPARE(files.size(), imports.size());
            QCOMPARE(widths, (std::set{16, 17, 18, 19, 20, 21}));
        }
    }

    void anOutputReplacesOnlyItsOwnKind()
    {
        Scratch scratch;
        const Path castle = scratch.copySample("castle");
        const std::map<QString, QString> commands{
            {"run.out", "simulate . --ticks %1 --record"},
            {"junit.out", "test . --scenario thief_hides --seed %1 --junit"},
            {"trace.out", "path . --from 0,1,45 --to %1,1,44 --trace"}};
        for (const auto& [file, command] : commands)
            QVERIFY(runIn(castle, command.arg(1) + " " + file).status < 2);
        const auto before = filesUnder(castle);
        for (const auto& [own, command] : commands) {
            for (const QString file :
                 {"run.out", "junit.out", "trace.out", "scenarios/thief_hides.yaml", "levels/castle.yaml"}) {
                if (file == own)
                    continue;
                const Answer refused = runIn(castle, command.arg(2) + " " + file);
                QVERIFY2(refused.status == 2 && refused["file"] == file, qPrintable(command + " " + file));
            }
        }
        QVERIFY(filesUnder(castle) == before);
        for (const auto& [file, command] : commands)
            QVERIFY(runIn(castle, command.arg(2) + " " + file).status < 2);
        QVERIFY(filesUnder(castle).at("run.out") != before.at("run.out"));
    }

    void anExportReplacesOnlyAnEarlierExport()
    {
        Scratch scratch;
        scratch.write("yard.obj", floorObj(4));
        const auto exportTo = [&](const QString& folder, const QString& options) {
            return runIn(scratch.path(), "export yard.obj --vox --expressions -o " + folder + " " + options);
        };
        int count = 0;
        for (const auto& [file, content] : std::map<std::string, std::string>{
                 {"game.yaml", "format: 1\nname: my game\n"},
                 {"expressions.yaml", "smile: 1\n"},
                 {"meshes/yard.obj", "mtllib yard.mtl\no yard\nv 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nvn 0 1 "
                                     "0\nf 1//1 3//1 2//1\nf 1//1 4//1 3//1\n"},
                 {"meshes/yard.mtl", "newmtl mine\nKd 1 0 0\n"},
                 {"navmeshes/yard-person.detour", "MSET of my own"},
                 {"vox/yard.vox", "VOX of my own"}}) {
            const std::string folder = "out" + std::to_string(++count);
            if (file.starts_with("meshes") || file.starts_with("vox"))
                QCOMPARE(exportTo(folder.c_str(), "").status, 0);
            scratch.write(textOf(pathOf(folder) / file), content);
            const auto before = filesUnder(scratch.path(folder));
            const Answer refused = exportTo(folder.c_str(), "--mesh obj");
            QVERIFY2(refused.status == 2 && refused["file"].toString().endsWith(file.c_str()), file.c_str());
            QVERIFY(filesUnder(scratch.path(folder)) == before);
        }
        for (const QString mesh : {"obj", "glb", "gltf"}) {
            QCOMPARE(exportTo("again", "--voxel-size 1 --mesh " + mesh).status, 0);
            QCOMPARE(exportTo("again", "--voxel-size 0.5 --mesh " + mesh).status, 0);
        }
    }

    void whatWouldNotLoadIsNotWritten()
    {
        Scratch scratch;
        Project project = lawnWith("initial: a\nstates: {a: {}}");
        ProjectStore store(scratch.path("game"));
        QVERIFY(store.save(project));
        const auto before = filesUnder(scratch.path("game"));

        Project large = project;
        Level level = *project.findLevel("lawn");
        level.properties = Data::map().add("lore", Data::ofText(std::string(largestYamlFile, 'x')));
        large.put(level);
        QVERIFY(errorOf(store.save(large)).find("lawn.yaml: nothing was written") != std::string::npos);
        QVERIFY(errorOf(exportGame(large, scratch.path("out"))).find("game.yaml: nothing was written") !=
                std::string::npos);

        level.properties = Data::map();
        for (int depth = 0; depth < 120; ++depth)
            level.properties = Data::map().add("inner", level.properties);
        large.put(level);
        QVERIFY(errorOf(store.save(large)).find("would not load again: lists and maps nest") !=
                std::string::npos);
        QVERIFY(filesUnder(scratch.path("game")) == before && !isFolder(scratch.path("out")));
        QVERIFY(store.save(project));
    }

    void aBlankValueIsNamed()
    {
        Scratch scratch;
        scratch.write("waywright.yaml", "format: 1\nagents:\n  slow:\n    speed:\n");
        scratch.write("behaviors/a.yaml",
                      "format: 1\ninitial: a\nstates:\n  a:\n    execute:\n      - stop:\n"
                      "    transitions:\n      - to: b\n        event:\n  b: {final: true}\n");
        scratch.write("behaviors/b.yaml",
                      "format: 1\nextends: a\nstates:\n  a:\n    execute:\n    note:\n    final:\n");
        QStringList found;
        for (const auto& problem : runIn(scratch.path(), "check .")["problems"].toArray())
            found.append(QString("%1 %2")
                             .arg(problem.toObject()["line"].toInt())
                             .arg(problem.toObject()["message"].toString()));
        QCOMPARE(found,
                 (QStringList{"9 'event' is blank, so it counts as left out; give it a value, or remove it",
                              "4 'speed' is blank, so it counts as 3; give it a value, or remove it"}));
    }

    void propertiesAreExportedAsTheyWereRead()
    {
        Scratch scratch;
        scratch.write(
            "waywright.yaml",
            "format: 1\nproperties:\n  all: [no, On, 012, 1e3, +5, .5, -007.50, 1.0, "
            "12345678901234567890, 0x1F, "
            "1_000, 0o17, y, 2026-01-02, .inf, 'no', \"012\", word, ~]\n  time: 12:30\n  sign: +_\n");
        QCOMPARE(runIn(scratch.path(), "export . -o out").status, 0);
        const std::string text = scratch.read("out/game.yaml");
        QVERIFY2(
            text.find(
                R"(all: [false, true, 12, 1000, 5, 0.5, -7.50, 1.0, 12345678901234567890, "0x1F", "1_000", )"
                R"("0o17", "y", "2026-01-02", ".inf", "no", "012", word, null])"
                "\n  time: \"12:30\"\n  sign: \"+_\"") != std::string::npos,
            text.c_str());
    }

    void anyNameMakesValidJunit()
    {
        Scratch scratch;
        scratch.write("waywright.yaml", "format: 1\nname: \"a\\uFFFEb\\uFFFF\\x01é\"\n");
        scratch.write("scenarios/s.yaml", "format: 1\nname: \"s\\uFFFE\"\nlevel: \"\\uFFFF\"\nseconds: 1\n");
        QCOMPARE(runIn(scratch.path(), "test . --junit report.xml").status, 1);
        QXmlStreamReader reader(QByteArray::fromStdString(scratch.read("report.xml")));
        QVERIFY(reader.readNextStartElement());
        QCOMPARE(reader.attributes().value("name").toString(), QString("a?b") + "??é");
        while (!reader.atEnd())
            reader.readNext();
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
    }
};

const bool hasLostWorkSuite = addSuite<LostWorkTest>("lost_work");

} // namespace waywright

#include "lost_work_test.moc"
