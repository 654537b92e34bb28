#include "core/base/named.h"
#include "core/exchange/opening.h"
#include "core/project/game_export.h"

#include "core/debugger/run.h"
#include "core/navigation/grid/footing.h"
#include "core/project/project_checks.h"
#include "core/simulation/turn.h"
#include "tests/support/fixtures.h"

#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

bool holdsOnLawn(const std::string& condition, const std::function<void(Level&)>& change = {})
{
    Run run =
        runOf(lawnWith("initial: a\nstates: {a: {criteria: \"" + condition + "\", next: b}, b: {}}", change));
    run.step();
    return stateOf(run, 0) == "b";
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCastleGuardChasesAttacksAndResumesItsWaypoint()
    {
        const Project project = castleProject();
        QVERIFY(checkProject(project).empty());
        Run run = runOf(project);
        const EntityId guard = indexOfNamed(run.loaded().level->spawns, "Aldric");
        glm::dvec3 waypoint(0);
        // Going back to the first waypoint would prove nothing: a fresh start does that too.
        do {
            QVERIFY(runUntil(run, guard, "patrol") && runUntil(run, guard, "combat/chase"));
            run.seek(run.tick() - 1);
            waypoint = run.state().actors[guard].order.goal;
            run.step();
        } while (waypoint == run.loaded().roles[guard].route->waypoints.front().at);
        QVERIFY(runUntil(run, guard, "combat/attack"));
        QVERIFY(runUntil(run, guard, "patrol"));
        QVERIFY(healthOf(run.loaded(), run.state(), run.loaded().player) < 200);
        QVERIFY(run.state().actors[guard].walker.pathAhead().back() == waypoint);
    }

    void nobodyInTheCastleLeavesTheGroundOrLacksAPath()
    {
        Run run = runOf(castleProject());
        const Level& level = *run.loaded().level;
        while (run.tick() < 4000) {
            run.step();
            for (const Actor& actor : run.state().actors) {
                // Feet may rise for a step a cell before it.
                const auto ground =
                    findFooting(level.voxels, level.materials, GridBody({}), actor.walker.footing());
                QVERIFY(ground && actor.walker.footing().y - ground->y <= 1);
                QCOMPARE(level.voxels.at(cellAt(actor.walker.position() + glm::dvec3(0, 0.5, 0))), air);
            }
        }
        QCOMPARE(happeningsOf(run, Happening::Kind::PathFailed).size(), 0U);
    }

    void sightNeedsRangeViewAndNoWall()
    {
        QVERIFY(holdsOnLawn("can_see(player, 10, 90)"));
        QVERIFY(!holdsOnLawn("can_see(player, 9.9)"));
        QVERIFY(!holdsOnLawn("can_see(player, 10, 90)", [](Level& level) { level.spawns[0].facing = 50; }));
        QVERIFY(holdsOnLawn("can_see(player)", [](Level& level) { addWall(level, 1); }));
        QVERIFY(!holdsOnLawn("can_see(player)", [](Level& level) { addWall(level, 2); }));
        QVERIFY(!holdsOnLawn("can_see(player) or distance(player) < 1e9",
                             [](Level& level) { level.spawns.pop_back(); }));
    }

    void walkingTakesLengthOverSpeed()
    {
        Run run = runOf(lawnWith(
            "initial: a\nstates: {a: {enter: [move_to: [19, 1, 10]], criteria: arrived, next: b}, b: {}}"));
        QVERIFY(runUntil(run, 0, "b"));
        QVERIFY(std::abs(run.tick() - 9 * 30 / 3) <= 2);
        QVERIFY(run.state().actors[0].walker.position() == glm::dvec3(19.5, 1, 10.5));
    }

    void aGoalWithNoPathIsSensedAndLoggedOnce()
    {
        Run run = runOf(lawnWith("initial: a\nstates: {a: {execute: [move_to: [99, 1, 0]], criteria: "
                                 "path_failed and time_in_state > 3, next: b}, b: {}}"));
        QVERIFY(runUntil(run, 0, "b"));
        QCOMPARE(happeningsOf(run, Happening::Kind::PathFailed).size(), 1U);
    }

    void routesLoopTurnBackOrEnd()
    {
        const auto visits = [](Route::Mode mode, int first) {
            Run run = runOf(lawnWith("initial: a\nstates: {a: {execute: [follow_route]}}", [&](Level& level) {
                level.routes = {{"r", mode, {{{1.5, 1, 10.5}}, {{2.5, 1, 10.5}, 0.5}, {{3.5, 1, 10.5}}}}};
                level.spawns[0].route = "r";
                level.spawns[0].firstWaypoint = first;
            }));
            std::string goals = " ";
            for (; run.tick() < 400 && goals.size() < 7; run.step()) {
                if (const auto goal =
                        static_cast<char>('0' + static_cast<int>(run.state().actors[0].order.goal.x));
                    run.tick() > 0 && goal != goals.back())
                    goals += goal;
            }
            return goals.substr(1);
        };
        QCOMPARE(visits(Route::Mode::Loop, 1), "123123");
        QCOMPARE(visits(Route::Mode::BackAndForth, 2), "232123");
        QCOMPARE(visits(Route::Mode::Once, 1), "123");
    }

    void attacksKeepTheirCooldownAndFleeingGainsGround()
    {
        Run attack = runOf(lawnWith("initial: a\nstates: {a: {execute: [attack: {target: player, damage: 7, "
                                    "range: 11}], transitions: [to: a]}}"));
        attack.seek(90);
        QCOMPARE(healthOf(attack.loaded(), attack.state(), 1), 79.0);
        Run flight = runOf(lawnWith("initial: a\nstates: {a: {execute: [flee_from: player], criteria: "
                                    "distance(player) >= 20, next: b}, b: {}}"));
        QVERIFY(runUntil(flight, 0, "b"));
    }

    void theThiefHidesAndTheVillagerRaisesTheAlarm()
    {
        Run run = runOf(castleProject());
        run.seek(6000);
        std::set<std::string> entered;
        for (const Happening& happening : happeningsOf(run, Happening::Kind::Transition)) {
            const Role& role = run.loaded().roles[happening.actor];
            entered.insert(role.spawn->behavior + " " + role.program->statePaths[happening.transition()->to]);
        }
        for (const char* expected :
             {"thief hide", "villager alarm", "villager work/rest", "guard investigate"})
            QVERIFY2(entered.contains(expected), expected);
    }

    void hidingEndsOutOfSightAndWanderingStaysNear()
    {
        Run hiding = runOf(lawnWith("initial: a\nstates: {a: {execute: [hide_from: player], criteria: "
                                    "arrived and not can_see(player), next: b}, b: {}}",
                                    [](Level& level) {
                                        addWall(level, 3);
                                        level.spawns[0].at = {17.5, 1, 7.5};
                                    }));
        QVERIFY(runUntil(hiding, 0, "b"));
        const Project project =
            lawnWith("initial: a\nstates: {a: {execute: [wander: {radius: 4, pause: 0.2}]}}");
        Run first = runOf(project, 1);
        Run second = runOf(project, 2);
        for (; first.tick() < 600; first.step())
            QVERIFY(glm::distance(first.state().actors[0].walker.position(), glm::dvec3(10.5, 1, 10.5)) < 5);
        second.seek(600);
        QVERIFY(first.state().actors[0].walker.position() != second.state().actors[0].walker.position());
    }

    void awarenessRisesWithNearnessAndExposureAndDecays()
    {
        const auto ticksToNotice = [](double x, int wall) {
            Run run = runOf(lawnWith(
                "initial: a\nstates: {a: {criteria: \"awareness(player, 20, 360, 1) >= 1\", next: b}, b: {}}",
                [&](Level& level) {
                    addWall(level, wall);
                    level.spawns[1].at.x = x;
                }));
            return runUntil(run, 0, "b") ? run.tick() : -1;
        };
        QVERIFY(std::abs(ticksToNotice(20.5, 0) - 61) <= 1); // Half the range away, so twice the rise time.
        QVERIFY(ticksToNotice(16.5, 0) < ticksToNotice(20.5, 0) &&
                ticksToNotice(16.5, 1) > ticksToNotice(16.5, 0));
        QCOMPARE(ticksToNotice(20.5, 3), -1);
        Run run = runOf(lawnWith("initial: a\nstates: {a: {criteria: awareness(player) >= 1, next: b}, b: "
                                 "{criteria: \"awareness(player, 1) == 0\", next: c}, c: {}}"));
        QVERIFY(runUntil(run, 0, "b"));
        const std::int64_t noticed = run.tick();
        QVERIFY(runUntil(run, 0, "c") && std::abs(run.tick() - noticed - 4 * 30) <= 3);
    }

    void aNoiseIsInvestigatedUnlessAWallMufflesIt()
    {
        const auto withWall = [](int height) {
            return runOf(lawnWith("variables: {loud: false}\ninitial: a\nstates:\n  a: {transitions: [{to: "
                                  "shout, when: loud}, {to: look, event: noise}]}\n"
                                  "  shout: {enter: [make_noise: 12]}\n  look: {execute: [investigate], "
                                  "criteria: arrived, next: done}\n  done: {}",
                                  [&](Level& level) {
                                      addWall(level, height);
                                      level.spawns[1] = {.name = "other",
                                                         .behavior = "test",
                                                         .at = {20.5, 1, 10.5},
                                                         .variables = {{"loud", true}}};
                                  }));
        };
        Run open = withWall(0);
        QVERIFY(runUntil(open, 0, "done") && open.state().actors[0].walker.position().x > 18.5);
        Run walled = withWall(3);
        QVERIFY(!runUntil(walled, 0, "look"));
    }

    void zonesTeamsHearingAndWaitingAreSensed()
    {
        const auto furnish = [](Level& level) {
            level.zones = {{"yard", CellBox::spanning({18, 1, 8}, {22, 3, 12})}};
            level.spawns[1].team = "red";
            level.spawns.push_back({.name = "far", .team = "red", .at = {40.5, 1, 40.5}});
        };
        QVERIFY(holdsOnLawn("in_zone('yard', player) and not in_zone('yard')", furnish));
        QVERIFY(holdsOnLawn("nearest('red') == player and nearest('blue') == none", furnish));
        Run run = runOf(lawnWith("initial: a\nstates: {a: {execute: [wait: 1], criteria: waited, next: b}, "
                                 "b: {criteria: \"can_hear(player, 12)\", next: c}, c: {}}"));
        QVERIFY(runUntil(run, 0, "b") && run.tick() == 31 && !runUntil(run, 0, "c"));
        run.give({{.actor = "player", .to = {18, 1, 10}}});
        QVERIFY(runUntil(run, 0, "c"));
    }

    void declaredSensesHaveTheirValueAndDeclaredActionsAreLogged()
    {
        Project project =
            lawnWith("initial: a\nstates: {a: {criteria: light < 0.5, next: b}, b: {execute: [play: hoot]}}");
        project.settings.senses = {{.name = "light", .value = 0.2}};
        project.settings.actions = {{"play", "", {{"clip", ParameterSpec::Kind::Text}}}};
        Run run = runOf(project);
        run.seek(10);
        QCOMPARE(run.history().all().size(), 2U);
        QCOMPARE(describe(run.history().all()[1], run.loaded()), "play(hoot)");
    }

    void thePlayerGoesWhereItIsSent()
    {
        Run run = runOf(lawnWith("initial: a\nstates: {a: {}}", [](Level& level) { addWall(level, 3); }));
        run.give({{.actor = "player", .to = {12, 5, 10}}});
        run.seek(300);
        QVERIFY(run.state().actors[1].walker.position() == glm::dvec3(12.5, 1, 10.5));
    }

    void anExportRunsExactlyAsItsProject()
    {
        const Scratch scratch;
        QCOMPARE(errorOf(exportGame(castleProject(), scratch.path())), "no error");
        Run original = runOf(castleProject(), 5);
        Run exported = runOf(openPath(scratch.path("game.yaml"), OpenScope::WholeProject).value().project, 5);
        original.seek(1500);
        exported.seek(1500);
        QCOMPARE(exported.state().hash(), original.state().hash());
        for (const char* editorOnly : {"layout:", " use:", "{use:", "extends:"})
            QCOMPARE(scratch.read("game.yaml").find(editorOnly), std::string::npos);
    }
};

const bool hasSimulationSuite = addSuite<SimulationTest>("simulation");

} // namespace waywright

#include "simulation_test.moc"
