#include "core/base/named.h"
#include "core/debugger/replay/recorded_run.h"
#include "core/geometry/orientation.h"
#include "core/level/places.h"
#include "core/worlds/planet/navigation/planet.h"
#include "tests/support/fixtures.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::string doingOnPlanet(const std::string& action)
{
    return fmt::format(
        "initial: go\nstates: {{go: {{execute: [{}], transitions: [{{to: there, when: arrived}}, "
        "{{to: lost, when: path_failed}}]}}, there: {{}}, lost: {{}}}}",
        action);
}

glm::dvec3 feetOnPlanet(const Run& run, EntityId id = 0)
{
    return run.state().actors[id].walker.position();
}

double degreesFrom(const Run& run, const glm::dvec2& place, EntityId id = 0)
{
    return glm::degrees(angleBetween(feetOnPlanet(run, id), directionAt(place)));
}

/// Runs until the NPC is in a state, or for so many ticks, with every footing checked. Gives how far it went.
double walkOnPlanet(Run& run, const std::string& state, int ticks = 4000)
{
    double length = 0;
    for (int tick = 0; tick < ticks && stateOf(run, 0) != state; ++tick) {
        const glm::dvec3 before = feetOnPlanet(run);
        run.step();
        length += glm::distance(before, feetOnPlanet(run));
        if (!QTest::qCompare(faultInFootings(run.now()), std::string(), "fault", "none", __FILE__, __LINE__))
            break;
    }
    return length;
}

std::string logOnPlanet(const Run& run)
{
    std::string log;
    for (const Happening& happening : run.history().all())
        log += happening.isNews() ? describe(happening, run.loaded()) + "\n" : "";
    return log;
}

void withoutPlayer(Level& level)
{
    level.spawns.pop_back();
}

Input buildingAt(const std::string& name, const glm::dvec2& place, const glm::dvec3& size)
{
    return {.kind = Input::Kind::Build, .actor = name, .to = {place, 0}, .size = size};
}

} // namespace

class PlanetRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void walksAGreatCircleAtItsSpeed()
    {
        // Over the pole.
        Run run = runOf(plainWith(doingOnPlanet("move_to: [75, 170, 0]"), [](Level& level) {
            level.spawns[0].at = {70, -10, 0};
        }));
        const glm::dvec3 side = directionAt({0, 80});
        while (stateOf(run, 0) == "go" && run.tick() < 1000) {
            run.step();
            QVERIFY(std::abs(glm::dot(feetOnPlanet(run), side)) < 1e-3);
            QVERIFY(std::abs(glm::dot(feetOnPlanet(run), run.state().actors[0].walker.facing())) < 1e-9);
            QCOMPARE(faultInFootings(run.now()), "");
        }
        QVERIFY(degreesFrom(run, {75, 170}) < 1e-9);
        QVERIFY(std::abs(static_cast<double>(run.tick()) - 101 * glm::radians(35.0) / 3 * 30) < 3);
    }

    void walksRoundALakeByItsTangents()
    {
        Run run = runOf(plainWith(doingOnPlanet("move_to: [0, 85, 0]"), [](Level& level) {
            level.spawns[0].at = {0, 35, 0};
        }));
        const double walked = walkOnPlanet(run, "there");
        const double lake = glm::radians(12 + 0.4 * degreesAUnit);
        const double away = glm::radians(25.0);
        const double shortest =
            2 * std::acos(std::cos(away) / std::cos(lake)) +
            std::sin(lake) * (glm::radians(180.0) - 2 * std::acos(std::tan(lake) / std::tan(away)));
        QVERIFY(degreesFrom(run, {0, 85}) < 1e-9);
        QVERIFY2(std::abs(walked / (101 * shortest) - 1) < 0.015, std::to_string(walked).c_str());
    }

    void saysWhyItCannotGo()
    {
        for (const auto& [goal, reason] : {std::pair("[0, 52, 0]", "is in the water"),
                                           {"[0, 60, 0]", "another land mass"},
                                           {"[5, 5, 0]", "inside the building mill"},
                                           {"[1e308 * 10, 0, 0]", "no place on the planet"}}) {
            Run run = runOf(plainWith(doingOnPlanet(fmt::format("move_to: \"{}\"", goal)), [](Level& level) {
                level.structures = {structureAt(Structure::Kind::Building, "mill", {{5, 5}})};
            }));
            QCOMPARE(walkOnPlanet(run, "lost", 10), 0);
            QVERIFY2(logOnPlanet(run).find(reason) != std::string::npos, logOnPlanet(run).c_str());
        }
    }

    void followsARouteThroughZones()
    {
        Run run = runOf(plainWith(
            "initial: go\nstates: {go: {execute: [follow_route: {}], transitions: [{to: home, event: "
            "rang}]}, "
            "home: {transitions: [{to: sure, when: \"in_zone('yard') and not in_zone('yard', player)\"}]}, "
            "sure: {}}",
            [](Level& level) {
                level.spawns[0].route = "round";
                level.routes = {
                    {"round", Route::Mode::Once, {{{5, 0, 0}, 2, 180}, {{0, 52, 0}}, {{15, 0, 0}}}}};
                level.zones = {{.name = "yard", .event = "rang", .centre = {15, 0}, .radius = 3}};
            }));
        walkOnPlanet(run, "home", 130);
        QVERIFY(degreesFrom(run, {5, 0}) < 1e-9);
        QVERIFY(glm::dot(run.state().actors[0].walker.facing(), glm::dvec3(0, 0, 1)) > 0.999);
        walkOnPlanet(run, "sure");
        QVERIFY(std::abs(degreesFrom(run, {15, 0}) / degreesAUnit - 2.85) < 0.15);
    }

    void aBehaviorsPositionsAreInDegrees()
    {
        Run run = runOf(
            plainWith(
                "variables: {home: [0, 0, 0]}\ninitial: wait\nstates: {wait: {transitions: [{to: look, "
                "event: noise}]}, "
                "look: {execute: [move_to: event_position], transitions: [{to: north, when: arrived}]}, "
                "north: {enter: [move_to: \"position_of(self) + [2, 0, 0]\"], transitions: [{to: back, when: "
                "arrived}]}, "
                "back: {execute: [move_to: home], transitions: [{to: done, when: distance(home) < 0.001}]}, "
                "done: {}}",
                [](Level& level) {
                    level.spawns[0].variables = {{"home", glm::dvec3(-3, 1, 0)}};
                }),
            1, {{1, Input::Kind::Throw, "player", {2, -2, 0}}});
        for (const auto& [state, place] :
             {std::pair("north", glm::dvec2(2, -2)), {"back", {4, -2}}, {"done", {-3, 1}}}) {
            walkOnPlanet(run, state);
            QVERIFY2(degreesFrom(run, place) < 0.1, state);
        }
    }

    void wandersFleesHidesAndChases()
    {
        const auto doing = [](const std::string& action, const std::function<void(Level&)>& change = {}) {
            return runOf(
                plainWith(fmt::format("initial: go\nstates: {{go: {{execute: [{}]}}}}", action), change));
        };
        Run wanderer = doing("wander: {radius: 6, pause: 0}", [](Level& level) {
            level.spawns[0].at = {0, 46.5, 0};
        });
        double walked = 0;
        for (int i = 0; i < 200; ++i) {
            walked += walkOnPlanet(wanderer, "", 5);
            QVERIFY(degreesFrom(wanderer, {0, 46.5}) < 6.1 * degreesAUnit);
        }
        QVERIFY(walked > 60);

        // Straight away from the player is into the lake.
        Run fugitive = doing("flee_from: {target: player, distance: 25}", [](Level& level) {
            level.spawns[0].at = {0, 46, 0};
            level.spawns[1].at = {0, 44, 0};
        });
        walkOnPlanet(fugitive, "", 600);
        QVERIFY(degreesFrom(fugitive, {0, 44}) > 24.5 * degreesAUnit);

        Run hider = doing("hide_from: player", [](Level& level) {
            level.structures = {structureAt(Structure::Kind::Building, "barn", {{3, 2}})};
        });
        QVERIFY(hider.now().previewOf(1).hasLineTo(Value::ofEntity(0)));
        walkOnPlanet(hider, "", 200);
        QVERIFY(!hider.now().previewOf(1).hasLineTo(Value::ofEntity(0)));
        QVERIFY(degreesFrom(hider, {3, 2}) < 3);

        Run chaser = doing("{move_to: {target: player, pace: 1.5, within: 2}}, attack: player");
        chaser.give({{.kind = Input::Kind::Send, .actor = "player", .to = {20, 10, 0}}});
        walkOnPlanet(chaser, "", 900);
        QCOMPARE(healthOf(chaser.loaded(), chaser.state(), 1), 0);
    }

    void aDrivenPlayerKeepsItsCourseAndSlidesAlongWalls()
    {
        Run run = runOf(plainWith(doingOnPlanet(""),
                                  [](Level& level) {
                                      level.spawns[1].at = {80, 0, 0};
                                  }),
                        1, {{.kind = Input::Kind::Walk, .actor = "player", .heading = 90}});
        walkOnPlanet(run, "", 300);
        QVERIFY(degreesFrom(run, {100 - glm::degrees(30.0 / 101), 180}, 1) < 0.05);

        run = runOf(
            plainWith(
                doingOnPlanet(""),
                [](Level& level) {
                    level.spawns[1].at = {0, 20, 0};
                    level.structures = {structureAt(Structure::Kind::Wall, "slant", {{-3, 20}, {3, 32}})};
                }),
            1, {{.kind = Input::Kind::Walk, .actor = "player"}});
        walkOnPlanet(run, "", 600);
        // Along the wall, and on to the shore of the lake.
        QVERIFY(degreesOf(feetOnPlanet(run, 1)).y > 46 && degreesOf(feetOnPlanet(run, 1)).x > 3);
    }

    void crowdsPassEachOtherAndComeToRest()
    {
        constexpr int count = 24;
        Project project =
            plainWith("variables: {goal: [0, 0, 0]}\n" + doingOnPlanet("move_to: goal"), [](Level& level) {
                level.spawns.clear();
                // Two groups swap sides through a gate.
                for (int i = 0; i < count; ++i) {
                    const double side = i % 2 == 0 ? 8 : -8;
                    level.spawns.push_back({.name = fmt::format("npc{}", i),
                                            .behavior = "test",
                                            .at = {0, side, 0},
                                            .variables = {{"goal", glm::dvec3(0, -side, 0)}}});
                }
                level.structures = {structureAt(Structure::Kind::Wall, "north", {{1, 0}, {20, 0}}),
                                    structureAt(Structure::Kind::Wall, "south", {{-1, 0}, {-20, 0}})};
            });
        Run run = runOf(project);
        for (const int ticks : {0, 900}) {
            walkOnPlanet(run, "", ticks);
            for (EntityId id = 0; id < count; ++id) {
                QCOMPARE(stateOf(run, id), ticks == 0 ? "go" : "there");
                QVERIFY(degreesFrom(run, {0, (id % 2 == 0) == (ticks == 0) ? 8 : -8}, id) < 3);
                for (EntityId other = 0; other < id; ++other)
                    QVERIFY(glm::distance(feetOnPlanet(run, id), feetOnPlanet(run, other)) > 0.7);
            }
        }
    }

    void twoWhoMeetHeadOnDoNotTouch()
    {
        Run run = runOf(plainWith(doingOnPlanet("move_to: [0, 6, 0]")), 1,
                        {{1, Input::Kind::Send, "player", {0, 0, 0}}});
        while (run.tick() < 150) {
            run.step();
            QVERIFY(glm::distance(feetOnPlanet(run, 0), feetOnPlanet(run, 1)) > 0.75);
        }
        QVERIFY(degreesFrom(run, {0, 6}, 0) < 1e-9 && degreesFrom(run, {0, 0}, 1) < 1e-9);
    }

    void goesRoundANewBuildingAndStraightOnceItIsGone()
    {
        Run run = runOf(plainWith(doingOnPlanet("move_to: [0, 20, 0]"), withoutPlayer));
        run.seek(10);
        run.give({buildingAt("aside", {10, 10}, {3, 3, 3})});
        run.seek(20);
        QCOMPARE(happeningsOf(run, Happening::Kind::PathSought).size(), 1U);
        const double toBarn = 101 * glm::radians(10 - degreesOf(feetOnPlanet(run)).y);
        run.give({buildingAt("barn", {0, 10}, {2, 3, 20})});
        const double round = walkOnPlanet(run, "there");
        QVERIFY(std::abs(round - (std::hypot(toBarn - 1, 10.1) + 2 + std::hypot(16.6, 10.1)) - 0.5) < 0.5);

        run.seek(30);
        run.give({{.kind = Input::Kind::Remove, .actor = "barn"}});
        const double straight = 101 * glm::radians(degreesFrom(run, {0, 20}));
        QVERIFY(std::abs(walkOnPlanet(run, "there") - straight) < 0.02);
        QCOMPARE(namesOf(*run.state().scenery->structures), std::vector<std::string>{"aside"});
        QVERIFY(run.loaded().level->structures.empty());

        // Each request opens as it was made.
        std::vector<double> costs;
        for (const Happening& happening : happeningsOf(run, Happening::Kind::PathSought))
            costs.push_back(
                happening.request()->navigator->findPath({directionAt({0, 0}), directionAt({0, 20})}).cost);
        QCOMPARE(costs.size(), 3U);
        QVERIFY(costs[1] > costs[0] + 5 && costs[2] == costs[0]);
    }

    void setsOutOnceAWallIsRemoved()
    {
        Run run = runOf(plainWith("initial: go\nstates: {go: {execute: [move_to: [0, 10, 0]], transitions: "
                                  "[{to: there, when: arrived}]}, there: {}}",
                                  [](Level& level) {
                                      withoutPlayer(level);
                                      level.structures = {
                                          structureAt(Structure::Kind::Wall, "pen",
                                                      {{3, 3}, {3, -3}, {-3, -3}, {-3, 3}, {3, 3}})};
                                  }));
        QCOMPARE(walkOnPlanet(run, "there", 90), 0);
        run.give({{.kind = Input::Kind::Remove, .actor = "pen"}});
        walkOnPlanet(run, "there", 200);
        QCOMPARE(stateOf(run, 0), "there");
    }

    void aBuildingWaitsForThoseInItsWayOrIsRefused()
    {
        Run run = runOf(plainWith(doingOnPlanet("move_to: [10, 0, 0]")));
        run.give({buildingAt("hut", {0, 0}, {4, 3, 4}),
                  buildingAt("hut", {9, 9}, {4, 3, 4}),
                  buildingAt("raft", {0, 52}, {4, 3, 4}),
                  buildingAt("speck", {9, 9}, {0, 3, 4}),
                  {.kind = Input::Kind::Remove, .actor = "hot"},
                  {.kind = Input::Kind::Open, .actor = "gate"}});
        run.seek(20);
        QVERIFY(run.state().scenery->structures->empty());
        walkOnPlanet(run, "there");
        QCOMPARE(run.state().scenery->structures->size(), 1U);
        for (const char* line :
             {"hut waits until npc is out of its way", "hut was built at 0°, 0°",
              "hut cannot be built: another structure has that name",
              "raft cannot be built: 0°, 52° is in the water", "speck cannot be built: its length is 0",
              "hot cannot be removed: no structure has that name", "a planet has no doors"})
            QVERIFY2(logOnPlanet(run).find(line) != std::string::npos, line);
    }

    void randomRunsKeepToTheLandAndRewind()
    {
        constexpr int ticks = 400;
        double walked = 0;
        QVERIFY(holdsForRandom(8, [&](Random& random) {
            const auto [project, inputs] = randomVillage(random, ticks);
            Run run = runOf(project, random.next(), inputs);
            std::vector hashes{run.state().hash()};
            while (run.tick() < ticks) {
                const WorldState before = run.state();
                run.step();
                hashes.push_back(run.state().hash());
                RC_ASSERT(faultInFootings(run.now()) == "");
                for (EntityId id = 0; id < std::ssize(before.actors); ++id) {
                    const double step =
                        glm::distance(before.actors[id].walker.position(), feetOnPlanet(run, id));
                    RC_ASSERT(step < 0.4);
                    walked += step;
                }
            }
            const Recording recording = recordingOf(run);
            for (int i = 0; i < 5; ++i) {
                run.seek(random.between(0, ticks));
                RC_ASSERT(run.state().hash() == hashes[run.tick()]);
            }
            Run replay = runOf(project, recording.seed, recording.inputs);
            replay.seek(ticks);
            RC_ASSERT(!differenceFrom(recording, replay));
        }));
        QVERIFY(walked > 100);
    }
};

const bool hasPlanetRunSuite = addSuite<PlanetRunTest>("planet_run");

} // namespace waywright

#include "planet_run_test.moc"
