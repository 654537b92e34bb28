#include "tests/app/cli/running.h"
#include "tests/support/suite.h"

namespace waywright {

class TacticsCommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theHeistIsSoundAndItsScenariosPass()
    {
        const Path samples = sourceFolder() / "samples";
        QVERIFY(runIn(samples, "check heist")["problems"].toArray().isEmpty());
        const Answer tested = runIn(samples, "test heist");
        QVERIFY2(tested.status == 0, QJsonDocument(tested.json).toJson());
    }

    void queryListsEveryCandidateWithItsOutcome()
    {
        const Path samples = sourceFolder() / "samples";
        const Answer answer =
            runIn(samples, "query heist cover --npc Ash --target 32,1,32 --range 7 --why-not 24,1,20");
        QCOMPARE(answer.status, 0);
        QCOMPARE(answer["best"]["cover"]["height"], "low");
        double best = 0;
        int refused = 0;
        for (const auto& each : answer["candidates"].toArray()) {
            const QJsonObject candidate = each.toObject();
            best = std::max(best, candidate["score"].toDouble());
            refused += candidate["outcome"] == "filtered" && candidate["filter"].toInt() > 0 ? 1 : 0;
        }
        QVERIFY(refused > 0 && answer["best"]["score"] == best);
        QVERIFY(!answer["why_not"].toString().isEmpty());

        QCOMPARE(runIn(samples, "query heist cover --npc Ash --range 0").status, 1);
        QVERIFY(runIn(samples, "query heist covre --npc Ash")["error"].toString().contains("'cover'"));
        QCOMPARE(runIn(samples, "query heist hide_from --npc Eve --tick 30").status, 0);
    }

    void benchReadsAVoxelMapAndItsScenario()
    {
        Scratch scratch;
        scratch.write("a.3dmap", "voxel 3 2 1\n1 0 0\n");
        scratch.write("a.3dscen", "version 1\na.3dmap\n0 0 0 2 0 0 4 2\n");
        QCOMPARE(runIn(scratch.path(), "bench a.3dmap a.3dscen --algorithm astar")["matching"], 1);
        const double ratio =
            runIn(scratch.path(), "bench a.3dmap a.3dscen --algorithm octree")["worst_ratio"].toDouble();
        QVERIFY(ratio > 0.5 && ratio < 1);
    }
};

const bool hasTacticsCommandsSuite = addSuite<TacticsCommandsTest>("tactics_commands");

} // namespace waywright

#include "tactics_commands_test.moc"
