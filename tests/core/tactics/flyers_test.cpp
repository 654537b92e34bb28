#include "core/project/project_checks.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/crowds.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// A lawn whose NPCs are drones. Entity 0 hovers at y = 3.
Project skyWith(const std::string& yaml, const std::function<void(Level&, Agent&)>& change = {})
{
    Agent drone{.name = "drone", .radius = 0.4, .height = 0.5, .speed = 5, .gait = {.flies = true}};
    Project project = lawnWith(yaml, [&](Level& level) {
        level.spawns[0].at.y = 3;
        if (change)
            change(level, drone);
        for (Spawn& spawn : level.spawns)
            spawn.agent = spawn.isPlayer() ? "" : "drone";
    });
    project.settings.agents = {Agent(), drone};
    return project;
}

/// Across the whole lawn at x = 15, with a window of 2 by 2.
void addWallWithWindow(Level& level, Agent& drone)
{
    fillBox(level, {{15, 1, 0}, {16, 9, 48}});
    fillBox(level, {{15, 4, 20}, {16, 6, 22}}, 0);
    drone.maxHeight = 7;
}

void checkThatAllArrive(const Project& project, std::int64_t seconds)
{
    World world(loadedLevelOf(project), 1, {});
    while (world.tick() < 30 * seconds && (world.tick() < 5 || countAway(world, 0.01) > 0)) {
        world.step();
        RC_ASSERT(overlapIn(world).value_or("") == "");
    }
    RC_ASSERT(countAway(world, 0.01) == 0);
}

} // namespace

class FlyersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFlyerHoversAndFliesStraight()
    {
        Run idle = runOf(skyWith(standsStill));
        idle.seek(30);
        QCOMPARE(feetOf(idle, 0), glm::dvec3(10.5, 3, 10.5));
        Run run = runOf(skyWith(keepsDoing("move_to: [16.5, 11, 10.5]")));
        run.seek(30);
        QVERIFY(glm::distance(feetOf(run, 0), {13.5, 7, 10.5}) < 0.2);
        run.seek(62);
        QVERIFY(run.state().actors[0].hasArrived());
    }

    void itTakesAWindowThatItFits()
    {
        for (const double radius : {0.4, 1.0, 1.2}) {
            Run run = runOf(skyWith(keepsDoing("move_to: [22.5, 3, 10.5]"), [&](Level& level, Agent& drone) {
                addWallWithWindow(level, drone);
                drone.radius = radius;
            }));
            run.seek(240);
            QCOMPARE(feetOf(run, 0).x > 16, radius <= 1);
        }
    }

    void itWaitsForADoorToOpen()
    {
        Run run = runOf(
            skyWith(keepsDoing("move_to: [22.5, 3, 10.5]"),
                    [](Level& level, Agent& drone) {
                        addWallWithWindow(level, drone);
                        level.props = {
                            {.name = "shutter", .at = {15.5, 5, 21}, .size = {0.2, 2, 2}, .door = Door()}};
                    }),
            1, {{.tick = 200, .kind = Input::Kind::Open, .actor = "shutter"}});
        run.seek(199);
        QVERIFY(feetOf(run, 0).x < 15);
        run.seek(500);
        QVERIFY(glm::distance(feetOf(run, 0), {22.5, 3, 10.5}) < 1e-6);
    }

    void everyOrderKeepsToItsHeights()
    {
        for (const char* order :
             {"move_to: player", "wander: 8", "flee_from: player", "hide_from: player", "investigate: player",
              "follow_route: low", "occupy: {}", "move_to_best: pick"}) {
            Run run = runOf(withQuery(
                skyWith(keepsDoing(order),
                        [](Level& level, Agent& drone) {
                            addWall(level, 6);
                            level.spawns[0].at.x = 17.5;
                            level.routes = {{"low", Route::Mode::Loop, {{{3, 1, 3}}, {{25, 20, 3}}}}};
                            level.places = {{.name = "perch", .at = {5, 4, 5}}};
                            drone.minHeight = 2.5;
                            drone.maxHeight = 5;
                        }),
                "generate: ring\nscore: item.y"));
            double farthest = 0;
            while (run.tick() < 200) {
                run.step();
                QVERIFY2(feetOf(run, 0).y >= 2.5 - 1e-6 && feetOf(run, 0).y <= 5 + 1e-6, order);
                farthest = std::max(farthest, glm::distance(feetOf(run, 0), {17.5, 3, 10.5}));
            }
            QVERIFY2(farthest > 1, order);
            QVERIFY2(happeningsOf(run, Happening::Kind::PathFailed).empty(), order);
        }
    }

    void itsQueriesFillSpaceAndItSeesOverAWall()
    {
        const QueryReport report =
            reportOfQuery(skyWith(standsStill, [](Level& level, Agent&) { addWall(level, 4); }),
                          "generate: {grid: {radius: 6}}\nfilter: visible_from(item, target)\nscore: {value: "
                          "path_cost(item), prefer: low}");
        const glm::dvec3 best = report.candidates.at(report.winner).point;
        QVERIFY(best.y > 5 && best.x < 15);
    }

    void aFallenFlyerDrops()
    {
        Run run = runOf(skyWith("variables: {health: 0}\n" + standsStill));
        run.seek(30);
        QVERIFY(std::abs(feetOf(run, 0).y - 1) < 0.01);
    }

    void aFlyerInASolidIsAProblem()
    {
        QVERIFY(checkProject(skyWith(standsStill)).empty());
        const Problems problems = checkProject(skyWith(standsStill, [](Level& level, Agent&) {
            fillBox(level, {{5, 1, 5}, {16, 9, 16}});
        }));
        QVERIFY(problems.size() == 1 && problems[0].subject.name == "npc");
    }

    void flyersAndWalkersTakeTurnsInADoorway()
    {
        QVERIFY(holdsForRandom(24, [](Random& random) {
            // One stands in the doorway, or the two cross in it.
            const int idler = random.between(0, 2);
            Project project = skyWith(goerBehavior, [&](Level& level, Agent& drone) {
                fillBox(level, {{15, 1, 0}, {17, 9, 48}});
                fillBox(level, {{15, 1, 20}, {17, 3, 21}}, 0);
                drone.maxHeight = 5;
                drone.speed = 2 + 3 * random.unit();
                const glm::dvec3 door(16.5, 1, 20.5);
                const glm::dvec3 side(4, 0, random.between(-2, 2));
                const glm::dvec3 up(0, 0.7, 0);
                level.spawns = {idler == 0 ? goerFrom(door + up, door + up)
                                           : goerFrom(door - side + up, door + side * 2.0 + up),
                                idler == 1 ? goerFrom(door, door) : goerFrom(door + side, door - side * 2.0)};
                level.spawns[0].name = "drone";
                level.spawns[1].name = "walker";
            });
            Level level = *project.findLevel("lawn");
            level.spawns[1].agent = "";
            project.put(std::move(level));
            checkThatAllArrive(project, 30);
        }));
    }

    void flyersWhoCrossNeverOverlapAndAllArrive()
    {
        QVERIFY(holdsForRandom(30, [](Random& random) {
            checkThatAllArrive(
                skyWith(goerBehavior,
                        [&](Level& level, Agent& drone) {
                            if (random.between(0, 1) == 0)
                                addWallWithWindow(level, drone);
                            drone.radius = 0.2 + 0.3 * random.unit();
                            level.spawns.clear();
                            for (int count = random.between(2, 12), index = 0; index < count; ++index) {
                                const double side = index % 2 == 0 ? 1 : -1;
                                const glm::dvec3 offset(side * (4 + 2 * (index % 3)), 0,
                                                        2 * std::floor(index / 2.0) - 5);
                                const glm::dvec3 middle(15.5, 4, 21);
                                level.spawns.push_back(
                                    goerFrom(middle + offset + glm::dvec3(0, random.between(-1, 1), 0),
                                             middle - offset));
                                level.spawns.back().name = fmt::format("drone{}", index);
                            }
                        }),
                40);
        }));
    }
};

const bool hasFlyersSuite = addSuite<FlyersTest>("flyers");

} // namespace waywright

#include "flyers_test.moc"
