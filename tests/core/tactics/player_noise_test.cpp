#include "core/debugger/player_noise.h"
#include "core/debugger/run.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

/// The NPC stands at x = 10.5, and a wall may cross the lawn at x = 12.
Project listenerWith(const std::string& trigger, bool hasWall, double playersX)
{
    return lawnWith("initial: a\nstates: {a: {transitions: [{to: b, " + trigger + "}]}, b: {}}",
                    [&](Level& level) {
                        if (hasWall)
                            fillBox(level, {{12, 1, 0}, {13, 6, 30}});
                        level.spawns[1].at.x = playersX;
                    });
}

} // namespace

/// What is foretold is checked against what the NPC then does.
class PlayerNoiseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsAreHeardInsideTheEarshotAndNotOutside_data()
    {
        QTest::addColumn<bool>("hasWall");
        QTest::addColumn<bool>("sneaks");
        QTest::addColumn<double>("radius");
        QTest::newRow("in the open") << false << false << 26.0;
        QTest::newRow("sneaking") << false << true << 6.5;
        QTest::newRow("behind a wall") << true << false << 13.0;
        QTest::newRow("both") << true << true << 3.25;
    }

    void stepsAreHeardInsideTheEarshotAndNotOutside()
    {
        QFETCH(const bool, hasWall);
        QFETCH(const bool, sneaks);
        QFETCH(const double, radius);
        for (const double beyond : {-0.25, 1.0}) {
            const Project project =
                listenerWith("when: 'can_hear(player, 26)'", hasWall, 10.5 + std::floor(radius + beyond));
            Run run = runOf(
                project, 1,
                {{.kind = Input::Kind::Stand, .actor = "player", .sneaks = sneaks},
                 {.tick = 2, .kind = Input::Kind::Walk, .actor = "player", .heading = 90, .sneaks = sneaks}});
            run.seek(1);
            QCOMPARE(earshotsOfSteps(run.now()).at(0).radius, radius);
            run.seek(5);
            QCOMPARE(stateOf(run, 0), beyond < 0 ? "b" : "a");
        }
    }

    void crouchingRisingAndStoppingMakeNoSound()
    {
        // It sneaks out of earshot, and stands up as it stops.
        Run run = runOf(listenerWith("when: 'can_hear(player, 12)'", false, 15.5), 1,
                        {{.tick = 2, .kind = Input::Kind::Stand, .actor = "player", .sneaks = true},
                         {.tick = 4, .kind = Input::Kind::Stand, .actor = "player"},
                         {.tick = 6, .kind = Input::Kind::Walk, .actor = "player", .sneaks = true},
                         {.tick = 12, .kind = Input::Kind::Stand, .actor = "player"},
                         {.tick = 20, .kind = Input::Kind::Walk, .actor = "player"}});
        run.seek(19);
        QCOMPARE(stateOf(run, 0), "a");
        run.seek(22);
        QCOMPARE(stateOf(run, 0), "b");
    }

    void aThrowIsHeardByThoseWhoAreSaidToHearIt()
    {
        int heard = 0;
        for (const bool hasWall : {false, true}) {
            for (int x = 13; x < 24; ++x) {
                const glm::dvec3 point(x + 0.25, 1, 10.5);
                Run run = runOf(listenerWith("event: noise", hasWall, 25.5), 1,
                                {{.kind = Input::Kind::Throw, .actor = "player", .to = point}});
                const bool isForetold = !hearersOfThrow(run.now(), point).empty();
                run.seek(3);
                QCOMPARE(stateOf(run, 0) == "b", isForetold);
                heard += isForetold ? 1 : 0;
            }
        }
        QCOMPARE(heard, 8 + 3);
    }

    void oneWhoIgnoresNoisesIsLeftOut()
    {
        const Run run = runOf(listenerWith("event: alarm", false, 20.5));
        QVERIFY(hearersOfThrow(run.now(), {11, 1, 10}).empty() && earshotsOfSteps(run.now()).empty());
    }
};

const bool hasPlayerNoiseSuite = addSuite<PlayerNoiseTest>("player_noise");

} // namespace waywright

#include "player_noise_test.moc"
