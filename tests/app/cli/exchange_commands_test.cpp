#include "tests/app/cli/running.h"
#include "tests/support/buildings.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace waywright {

class ExchangeCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    QJsonObject answerTo(const QString& arguments) { return runIn(m_scratch.path(), arguments).json; }

private Q_SLOTS:
    void importOptionsWorkWhereverALevelDoes()
    {
        m_scratch.write("floor.obj", "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\nf 1 2 3 4\n");
        QCOMPARE(answerTo("info floor.obj")["solid_voxels"], 600);
        QCOMPARE(
            answerTo(
                "path floor.obj --voxel-size 0.25 --mesh-scale 10 --from 0.5,0,0.5 --to 29.5,0,0.5")["cost"],
            29);
        QCOMPARE(answerTo("import floor.obj -o game --voxel-size 1 --kind voxel")["level"],
                 "game/levels/floor.yaml");
        QCOMPARE(answerTo("info game")["solid_voxels"], 6);
        m_scratch.write("flat.raw", std::string(8, '\0'));
        QCOMPARE(answerTo("info flat.raw --sea-level 3")["solid_voxels"], 12);

        const auto before = filesUnder(m_scratch.path("game"));
        QVERIFY(answerTo("import floor.obj -o game --voxel-size nan")["error"].toString().contains(
            "--voxel-size"));
        m_scratch.write("short.vox", "VOX ");
        QVERIFY(answerTo("import short.vox -o game")["error"].toString().contains("cut short"));
        QVERIFY(filesUnder(m_scratch.path("game")) == before);
    }

    void importAgainFindsTheSourceFromAMovedProject()
    {
        m_scratch.write("old/art/hall.obj", objOfBoxes({Obb::of({{0, -1, 0}, {2, 0, 2}})}));
        QVERIFY(answerTo("import old/art/hall.obj -o old/game --voxel-size 1")["error"].toString().isEmpty());
        QVERIFY(m_scratch.read("old/game/levels/hall.yaml").find("file: ../../art/hall.obj") !=
                std::string::npos);
        std::filesystem::rename(m_scratch.path("old"), m_scratch.path("new"));
        m_scratch.write("new/art/hall.obj", objOfBoxes({Obb::of({{0, -1, 0}, {3, 0, 2}})}));
        QCOMPARE(answerTo("import --again -o new/game")["level"], "new/game/levels/hall.yaml");
        QCOMPARE(answerTo("info new/game")["solid_voxels"], 6);

        std::filesystem::rename(m_scratch.path("new/art/hall.obj"), m_scratch.path("new/hall.obj"));
        QVERIFY(answerTo("import --again -o new/game")["error"].toString().contains("hall.obj, is missing"));
        QVERIFY(
            answerTo("import --again new/hall.obj -o new/game --name hall")["error"].toString().isEmpty());
        QVERIFY(m_scratch.read("new/game/levels/hall.yaml").find("file: ../../hall.obj") !=
                std::string::npos);
        QVERIFY(answerTo("export new/game -o new/out")["error"].toString().isEmpty());
        QVERIFY(m_scratch.read("new/out/game.yaml").find("hall.obj") == std::string::npos);
    }

    void exportListsEveryFileAndLoadsBack()
    {
        m_scratch.copySample("castle");
        const QJsonArray files =
            answerTo("export castle -o out --preset unreal --scale 0.5 --mesh obj --vox")["files"].toArray();
        QCOMPARE(static_cast<std::size_t>(files.size()), filesUnder(m_scratch.path("out")).size());
        QVERIFY(files.contains("out/meshes/castle.mtl") && files.contains("out/vox/castle.vox"));
        const QJsonValue hash = answerTo("simulate castle --ticks 200")["hash"];
        QVERIFY(!hash.isNull() && answerTo("simulate out/game.yaml --ticks 200")["hash"] == hash);
        QVERIFY(answerTo("export castle -o out --preset godot")["files"].toArray().contains(
            "out/meshes/castle.glb"));
        QVERIFY(answerTo("export castle -o out --preset source")["error"].toString().contains("godot"));
    }
};

const bool hasExchangeCommandsSuite = addSuite<ExchangeCommandsTest>("exchange_commands");

} // namespace waywright

#include "exchange_commands_test.moc"
