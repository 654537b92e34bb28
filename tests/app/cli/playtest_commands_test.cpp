#include "tests/app/cli/running.h"
#include "tests/support/suite.h"

namespace waywright {

class PlaytestCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Answer run(const QString& arguments) { return runIn(m_scratch.path(), arguments); }

private Q_SLOTS:
    void initTestCase()
    {
        std::filesystem::copy(sourceFolder() / "tests/puzzles", m_scratch.path(),
                              std::filesystem::copy_options::recursive);
    }

    void testConfirmsAFind()
    {
        const Answer won =
            run("playtest scenarios/lure.yaml --find pass --moves walk,throw -o scenarios/won.yaml");
        QVERIFY(won.status == 0 && won["found"].toBool() && won["inputs"].toInt() >= 2);
        QCOMPARE(run("test scenarios/won.yaml").status, 0);
        QCOMPARE(run("playtest scenarios/won.yaml --find pass")["inputs"].toInt(-1), 0);
        QVERIFY(run("playtest scenarios/won.yaml --find pass --from-scratch")["inputs"].toInt() > 0);

        QCOMPARE(
            run("playtest scenarios/short_lock.yaml --find fail -o scenarios/lost.yaml")["inputs"].toInt(),
            3);
        QCOMPARE(run("test scenarios/lost.yaml").status, 1);
        QCOMPARE(run("playtest scenarios/lure.yaml --find pass --seed 2 -o scenarios/won.yaml").status, 0);
        QCOMPARE(run("playtest scenarios/jump.yaml --find pass -o scenarios/won.yaml").status, 2);
    }

    void findingNoneIsStatusOneAndWritesNothing()
    {
        const Answer none = run("playtest scenarios/jump_twin.yaml --find pass --runs 50 -o none.yaml");
        QVERIFY(none.status == 1 && !none["found"].toBool(true) && none["runs"] == 50);
        QVERIFY(!isFile(m_scratch.path("none.yaml")));
    }

    void aFindReplacesNoScenarioOfTheDesigners()
    {
        const std::string before = m_scratch.read("scenarios/jump.yaml");
        QCOMPARE(run("playtest scenarios/jump.yaml --find pass -o scenarios/jump.yaml").status, 2);
        QCOMPARE(m_scratch.read("scenarios/jump.yaml"), before);
    }

    void aLevelsFaultsAreKeptInAFolder()
    {
        const Answer survey = run("playtest . --level short_lock --runs 400 -o kept");
        QCOMPARE(survey.status, 1);
        QCOMPARE(survey["faults"][0]["kind"], "never_left");
        QVERIFY(m_scratch.read("kept/short_lock_short_lock_leaves_jammed.yaml").find("leaves: jammed") !=
                std::string::npos);
    }

    void sweepGivesPointsAndFlips()
    {
        // The guard stands 13 from the player.
        m_scratch.write(
            "scenarios/still.yaml",
            "format: 1\nlevel: two_patrols\nseconds: 1\nexpect: [{npc: player, never_seen_by: Guard1}]");
        const Answer sweep = run("sweep scenarios/still.yaml --set Guard1.sight=5..20 --steps 4 --seeds 2");
        QCOMPARE(sweep["points"].toArray().size(), 4);
        QVERIFY(sweep["points"][0]["passed"] == 2 && sweep["points"][3]["passed"] == 0);
        QVERIFY(std::abs(sweep["flips"][0]["values"]["Guard1.sight"].toDouble() - 13) < 0.05);
    }

    void mistakesAreRefused()
    {
        for (const char* arguments :
             {"playtest scenarios/lure.yaml", "playtest scenarios/lure.yaml --find win",
              "playtest . --find pass", "playtest scenarios/lure.yaml --find pass --moves fly",
              "playtest . --level nowhere", "sweep scenarios/lure.yaml --set doorman.curious=0..1",
              "sweep scenarios/bells.yaml --set Ringer.most=3",
              "sweep scenarios/bells.yaml --set Ringer.most=3..1",
              "sweep scenarios/bells.yaml --set Ringer.most=1..3 --steps 1"})
            QVERIFY2(run(arguments).status == 2, arguments);
    }
};

const bool hasPlaytestCommandsSuite = addSuite<PlaytestCommandsTest>("playtest_commands");

} // namespace waywright

#include "playtest_commands_test.moc"
