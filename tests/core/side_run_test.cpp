#include "core/debugger/evidence.h"
#include "core/debugger/replay/recorded_run.h"
#include "core/debugger/scenarios/keeping.h"
#include "core/debugger/scenarios/scenario_run.h"
#include "core/debugger/sense_fields.h"
#include "core/project/project_checks.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/side/side_ground.h"
#include "core/worlds/side/side_motion.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/side_worlds.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

#include <set>

namespace waywright {

namespace {

std::string doingInSideView(const std::string& action)
{
    return fmt::format("initial: go\nstates: {{go: {{execute: [{}], transitions: [{{to: there, when: "
                       "arrived}}, {{to: lost, when: path_failed}}]}}, there: {{}}, lost: {{}}}}",
                       action);
}

std::string alwaysInSideView(const std::string& action)
{
    return fmt::format("initial: go\nstates: {{go: {{execute: [{}]}}}}", action);
}

std::string awaitingInSideView(const std::string& trigger)
{
    return fmt::format("initial: go\nstates: {{go: {{transitions: [{{to: there, {}}}]}}, there: {{}}}}",
                       trigger);
}

glm::dvec2 sideFeet(const Run& run, EntityId id = 0)
{
    return run.state().actors[id].walker.position();
}

bool isAtSidePoint(const Run& run, const glm::dvec2& point, EntityId id = 0)
{
    return glm::distance(sideFeet(run, id), point) < 0.01;
}

/// Runs for so long, or until the NPC is in a state, with every tick checked. Gives where an actor went.
std::vector<glm::dvec2> playSideView(Run& run, double seconds, EntityId id = 0,
                                     const std::string& state = "there")
{
    std::vector<glm::dvec2> line{sideFeet(run, id)};
    for (int tick = run.loaded().ticksIn(seconds); tick > 0 && stateOf(run, 0) != state; --tick) {
        const World before = run.now();
        run.step();
        line.push_back(sideFeet(run, id));
        if (!QTest::qCompare(QString::fromStdString(faultInSideTick(before, run.now())), QString(), "fault",
                             "none", __FILE__, __LINE__))
            break;
    }
    return line;
}

double highestOfSideLine(const std::vector<glm::dvec2>& line)
{
    return std::ranges::max(line, {}, [](const glm::dvec2& point) { return point.y; }).y;
}

QString sideLog(const Run& run)
{
    std::string log;
    for (const Happening& happening : run.history().all())
        log += happening.isNews() ? describe(happening, run.loaded()) + "\n" : "";
    return QString::fromStdString(log);
}

Input holding(int run, int climb = 0, bool jumps = false, const std::string& actor = "player")
{
    return {.kind = Input::Kind::Hold, .actor = actor, .run = run, .climb = climb, .jumps = jumps};
}

/// The player is on the ledge, 5 up, which takes the platform and so a way that first leads away from x = 29.
void withDetourToPlayer(Level& level, Agent& /*agent*/)
{
    shapesToEdit(level)[2] = sideBox({24, 4.75}, {28, 5}, SideShape::Kind::Platform);
    shapesToEdit(level).push_back(sideBox({17, 2.25}, {21, 2.5}, SideShape::Kind::Platform));
    level.spawns[0].at = {27, 0, 0};
    level.spawns[1].at = {32, 5, 0};
}

} // namespace

class SideRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void arrivesInThePlannedTimeAtAnyTickRate()
    {
        for (const double rate : {1, 7, 30, 60, 144}) {
            Project project = sideViewWith(doingInSideView("move_to: [35, 5, 0]"));
            project.settings.tickRate = rate;
            Run run = runOf(project);
            QVERIFY(highestOfSideLine(playSideView(run, 20)) >= 5);
            QCOMPARE(stateOf(run, 0), "there");
            QVERIFY(isAtSidePoint(run, {35, 5}));
            const PathRequest request = *happeningsOf(run, Happening::Kind::PathSought).front().request();
            const double planned = request.navigator->findPath({request.from, request.to}).cost;
            const double taken = static_cast<double>(run.tick()) / rate;
            QVERIFY(planned >= 33.0 / 6 - 0.01 && taken >= planned - 0.01 &&
                    taken < planned + 0.1 + 2 / rate);
        }
    }

    void thePathAheadIsWhereItThenGoes()
    {
        Run run = runOf(sideViewWith(doingInSideView("move_to: player"), withDetourToPlayer));
        for (run.step(); run.tick() < 600 && stateOf(run, 0) == "go"; run.step()) {
            const Walker walker = run.state().actors[0].walker;
            World next = run.now();
            next.step();
            if (walker.pathAhead().empty())
                continue;
            const glm::dvec3 moved = next.state().actors[0].walker.position() - walker.position();
            const glm::dvec3 ahead = walker.pathAhead().front() - walker.position();
            QVERIFY(glm::length(ahead) < 0.5 || glm::dot(moved, ahead) >= 0);
            QVERIFY(!walker.isInMidLeap() || glm::length(ahead) < 0.7);
            QCOMPARE(std::abs(walker.facing().x), 1.0);
        }
        QCOMPARE(stateOf(run, 0), "there");
    }

    void finishesAJumpWhenItIsCalledBack()
    {
        Run run = runOf(sideViewWith(alwaysInSideView("move_to: player"), [](Level& level, Agent&) {
            level.ground = sideGround({sideBox({0, -1}, {6, 0}), sideBox({10, -1}, {16, 0})});
        }));
        while (run.tick() < 300 && sideFeet(run).x < 7.5)
            run.step();
        QVERIFY(run.state().actors[0].walker.isInMidLeap());
        run.give({{.kind = Input::Kind::Send, .actor = "npc", .to = {1, 0, 0}}});
        const auto line = playSideView(run, 4);
        const auto landing = std::ranges::find_if(line, [](const glm::dvec2& at) { return at.x > 9.5; });
        QVERIFY(landing != line.end());
        QVERIFY(std::any_of(landing, line.end(), [](const glm::dvec2& at) { return at.x < 1.1; }));
        QVERIFY(!sideLog(run).contains("fell"));
    }

    void keepsAfterAPlayerWhoJumpsOverGroundOutOfReach()
    {
        const Project project =
            sideViewWith("initial: go\nstates: {go: {execute: [move_to: player], transitions: [{to: lost, "
                         "when: path_failed}]}, lost: {}}",
                         [](Level& level, Agent&) {
                             level.ground = sideGround({sideBox({0, -1}, {16, 0}), sideBox({19, -1}, {30, 0}),
                                                        sideBox({0, -21}, {30, -20})});
                         });
        Run run = runOf(project);
        run.give({holding(1)});
        playSideView(run, 0.5);
        run.give({holding(1, 0, true), holding(1)});
        playSideView(run, 1.5);
        run.give({holding(0)});
        playSideView(run, 5);
        QVERIFY(isAtSidePoint(run, {24, 0}, 1));
        QCOMPARE(stateOf(run, 0), "go");
        QVERIFY(glm::distance(sideFeet(run), sideFeet(run, 1)) < 0.81);
    }

    void failsWithAReason()
    {
        for (const auto& [goal, reason] : {std::pair("[35, 2, 0]", "is inside a solid"),
                                           {"[50, 0, 0]", "has no ground under it"},
                                           {"[35, 5, 0]", "found no path to 35, 5"},
                                           {"[9999999, 0, 0]", "no place in the level"}}) {
            Run run = runOf(sideViewWith(doingInSideView(fmt::format("move_to: {}", goal)),
                                         [](Level&, Agent& agent) { agent.gait.jumpHeight = 1; }));
            playSideView(run, 1);
            QCOMPARE(stateOf(run, 0), "lost");
            QVERIFY2(sideLog(run).contains(reason), qPrintable(sideLog(run)));
        }
    }

    void aFlyerTakesTheShortestWayRoundAWall()
    {
        Run run = runOf(sideViewWith(doingInSideView("move_to: [12, 1, 0]"), [](Level& level, Agent&) {
            shapesToEdit(level).push_back(sideBox({6, 0}, {8, 9}));
            level.spawns[0] = {.name = "npc", .behavior = "test", .agent = "bat", .at = {2, 1, 0}};
        }));
        playSideView(run, 10);
        QVERIFY(isAtSidePoint(run, {12, 1}));
        QVERIFY(std::abs(static_cast<double>(run.tick()) / 30 - (2 * std::hypot(3.7, 8) + 2.6) / 5) < 0.15);
    }

    void theDimGetStuckUnlessTheyLookAheadOrGamble()
    {
        const auto runWith = [](const Pursuit& pursuit, std::uint64_t seed) {
            Run run = runOf(
                sideViewWith(
                    doingInSideView("move_to: player"),
                    [&](Level& level, Agent& agent) {
                        withDetourToPlayer(level, agent);
                        shapesToEdit(level)[2] = sideBox({21, 4.75}, {26.5, 5}, SideShape::Kind::Platform);
                        shapesToEdit(level)[3] = sideBox({14, 2.25}, {18, 2.5}, SideShape::Kind::Platform);
                        agent.pursuit = pursuit;
                    }),
                seed);
            playSideView(run, pursuit.randomness > 0 ? 200 : 20);
            return run;
        };
        const Run stuck = runWith({Pursuit::Strategy::Closest}, 1);
        QCOMPARE(stateOf(stuck, 0), "lost");
        QVERIFY(isAtSidePoint(stuck, {29.6, 0}));
        QVERIFY(sideLog(stuck).contains("no move gets closer"));
        QCOMPARE(stateOf(runWith({Pursuit::Strategy::Closest, 3}, 1), 0), "there");
        std::set<std::int64_t> ticks;
        for (const int seed : {1, 2, 3}) {
            const Run lucky = runWith({Pursuit::Strategy::Closest, 1, 0.7}, seed);
            QCOMPARE(stateOf(lucky, 0), "there");
            ticks.insert(lucky.tick());
        }
        QVERIFY(ticks.size() > 1);
    }

    void aTapBetweenTwoTicksJumps()
    {
        for (const double rate : {30, 500}) {
            Project project = sideViewWith(alwaysInSideView("stop"));
            project.settings.tickRate = rate;
            Run run = runOf(project);
            run.give({holding(0, 0, true)});
            run.give({holding(0)});
            QVERIFY(std::abs(highestOfSideLine(playSideView(run, 1.2, 1)) - 3) < 0.05);
            QVERIFY(isAtSidePoint(run, {12, 0}, 1));
        }
    }

    void keysClimbAndDropThrough()
    {
        Run run = runOf(sideViewWith(alwaysInSideView("stop"), [](Level& level, Agent&) {
            shapesToEdit(level).push_back(sideBox({12, 0}, {13, 6}, SideShape::Kind::Ladder));
            shapesToEdit(level).push_back(sideBox({5, 5.75}, {12, 6}, SideShape::Kind::Platform));
        }));
        for (const auto& [keys, seconds, end] : {std::tuple(holding(0, 1), 2.0, glm::dvec2(12.5, 6)),
                                                 {holding(-1), 0.5, {9.5, 6}},
                                                 {holding(0, -1), 1, {9.5, 0}}}) {
            run.give({keys});
            playSideView(run, seconds);
            QVERIFY2(glm::distance(sideFeet(run, 1), end) < 0.11, formatSidePoint(sideFeet(run, 1)).c_str());
        }
        QCOMPARE(run.state().actors[1].walker.facing().x, -1.0);
    }

    void anNpcGoesBackToItsBehaviorWhenItsKeysAreUp()
    {
        Run run = runOf(sideViewWith(alwaysInSideView("move_to: [1, 0, 0]")));
        run.give({holding(1, 0, false, "npc")});
        playSideView(run, 1);
        QVERIFY(isAtSidePoint(run, {8, 0}));
        run.give({holding(0, 0, false, "npc")});
        playSideView(run, 2);
        QVERIFY(isAtSidePoint(run, {1, 0}));
    }

    void mishapsHurtAndAreAnnounced()
    {
        for (const auto& [event, line] : {std::pair<std::string, QString>("hazard", "touched a hazard at 13"),
                                          {"hard_landing", "after a fall of 13,"},
                                          {"fell_out", "thrown back up"}}) {
            const Project project =
                sideViewWith(awaitingInSideView("when: event_sender == player, event: " + event),
                             [kind = event](Level& level, Agent&) {
                                 level.ground = sideGround({sideBox({0, -1}, {13, 0})});
                                 if (kind == "hazard")
                                     level.ground =
                                         sideGround({sideBox({0, -1}, {40, 0}),
                                                     sideBox({14, 0}, {15, 0.5}, SideShape::Kind::Hazard)});
                                 if (kind == "hard_landing")
                                     shapesToEdit(level).push_back(sideBox({13, -14}, {40, -13}));
                             });
            QCOMPARE(std::ranges::count(checkProject(project), "unraised-event", &Problem::code), 0);
            Run run = runOf(project);
            run.give({holding(1)});
            playSideView(run, 3);
            QCOMPARE(stateOf(run, 0), "there");
            QCOMPARE(run.state().actors[1].health, 90.0);
            QVERIFY2(sideLog(run).contains(line), qPrintable(sideLog(run)));
        }
    }

    void thePlayerGetsBackOutOfAPitAndAnNpcDoesNot()
    {
        for (const double airControl : {0, 1}) {
            Run run = runOf(sideViewWith(alwaysInSideView("stop"), [&](Level& level, Agent& agent) {
                level.ground = sideGround({sideBox({4, -1}, {13, 0})});
                level.spawns[1].variables = {{"health", 5.0}};
                agent.gait.airControl = airControl;
            }));
            run.give({holding(1)});
            playSideView(run, 0.4);
            run.give({holding(0)});
            while (run.tick() < 300 && !(sideLog(run).contains("thrown") && sideFeet(run, 1).y > 0.5))
                playSideView(run, 0.1);
            run.give({holding(-1)});
            playSideView(run, 0.6);
            run.give({holding(0)});
            playSideView(run, 4);
            QVERIFY2(sideFeet(run, 1).y == 0 && sideFeet(run, 1).x < 13.4, qPrintable(sideLog(run)));
            QCOMPARE(run.state().actors[1].health, 1.0);
            QCOMPARE(run.state().actors[0].health, 0.0);
        }
    }

    void solidsBlockSightAndViewsOpenUpward()
    {
        const auto reasonWith = [](const std::function<void(Level&, Agent&)>& change) {
            Run run = runOf(sideViewWith(awaitingInSideView("when: \"can_see(player, 20, 60)\""), change));
            const std::array arguments{Value::ofEntity(1), Value::ofNumber(20), Value::ofNumber(60)};
            const auto canSee = std::ranges::find(standardSenses(), "can_see",
                                                  [](const StandardSense& sense) { return sense.spec.name; });
            const std::string reason = evidenceFor(static_cast<int>(canSee - standardSenses().begin()),
                                                   arguments, run.now().previewOf(0))
                                           .reason;
            playSideView(run, 0.2);
            return stateOf(run, 0) + ": " + reason;
        };
        QCOMPARE(reasonWith([](Level& level, Agent&) {
                     shapesToEdit(level).push_back(sideBox({6, 0}, {7, 3}, SideShape::Kind::Platform));
                 }),
                 "there: player was 10 away, in plain view");
        QCOMPARE(
            reasonWith([](Level& level, Agent&) {
                shapesToEdit(level).push_back({.name = "pillar", .rings = {rectangleRing({6, 0}, {7, 3})}});
            }),
            "go: blocked by the solid pillar at 6, 1.53");
        QCOMPARE(reasonWith([](Level& level, Agent&) { level.spawns[0].facing = 180; }),
                 "go: player was 180° from straight ahead, and the view reaches 30°");
        QCOMPARE(reasonWith([](Level& level, Agent&) {
                     shapesToEdit(level).push_back(sideBox({11, 9}, {13, 10}, SideShape::Kind::Platform));
                     level.spawns[1].at.y = 10;
                 }),
                 "go: player was 45° from straight ahead, and the view reaches 30°");

        const Run run = runOf(sideViewWith(alwaysInSideView("stop")));
        const auto rim = rimOf({10, 60}, run.now(), 0);
        QVERIFY(std::abs(rim.front().y) < 1e-9 &&
                glm::distance(rim.back(), {2 + std::sqrt(75), 6.53, 0}) < 1e-6);
        QCOMPARE(placesSeen(run.now(), 0, {{10, 60}}).size(), std::size_t{10});
    }

    void hearsKeysAndStrikes()
    {
        Run run = runOf(
            sideViewWith("initial: go\nstates: {go: {transitions: [{to: fight, when: \"can_hear(player, "
                         "12)\"}]}, fight: {execute: [move_to: player, attack: player]}}"));
        playSideView(run, 1);
        QCOMPARE(stateOf(run, 0), "go");
        run.give({holding(0, 0, true), holding(0)});
        playSideView(run, 1.8);
        QCOMPARE(run.state().actors[1].health, 90.0);
    }

    void walksARouteThroughAZone()
    {
        Run run = runOf(sideViewWith(
            "initial: go\nstates: {go: {execute: [follow_route], transitions: [{to: there, event: up}]}, "
            "there: {}}",
            [](Level& level, Agent&) {
                level.routes = {
                    {"round", Route::Mode::Once, {{{6, 0, 0}, 1, 180}, {{35, 2, 0}}, {{38, 5, 0}}}}};
                level.zones = {{.name = "top", .box = {{36, 5, -1}, {40, 6, 1}}, .event = "up"}};
                level.spawns[0].route = "round";
            }));
        playSideView(run, 1.2);
        QVERIFY(isAtSidePoint(run, {6, 0}));
        QCOMPARE(run.state().actors[0].walker.facing().x, -1.0);
        playSideView(run, 10);
        QCOMPARE(stateOf(run, 0), "there");
        QVERIFY(glm::distance(sideFeet(run), {36, 5}) < 0.5);
    }

    void wandersFleesAndHides()
    {
        const auto inTheMiddle = [](Level& level, Agent&) {
            shapesToEdit(level).push_back(sideBox({18, 0}, {19, 2.5}));
            level.spawns[0].at.x = 14;
        };
        Run stroll = runOf(sideViewWith(alwaysInSideView("wander: {radius: 3, pause: 0.1}"), inTheMiddle));
        const auto [left, right] =
            std::ranges::minmax(playSideView(stroll, 20), {}, [](const glm::dvec2& at) { return at.x; });
        QVERIFY(left.x >= 11 && left.x < 13 && right.x > 15 && right.x <= 17);

        Run flight = runOf(sideViewWith(alwaysInSideView("flee_from: player"), inTheMiddle));
        playSideView(flight, 10);
        QVERIFY(glm::distance(sideFeet(flight), sideFeet(flight, 1)) >= 20);

        Run cover = runOf(sideViewWith(alwaysInSideView("hide_from: player"), inTheMiddle));
        playSideView(cover, 4);
        QVERIFY(sideFeet(cover).x > 19 && sideFeet(cover).y == 0);
    }

    void randomRunsKeepToTheShapesAndReplay()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            constexpr int ticks = 400;
            const auto [project, inputs] = randomSideRun(random, ticks);
            Run run = runOf(project, 7, inputs);
            std::vector<std::uint64_t> hashes{run.state().hash()};
            while (run.tick() < ticks) {
                const World before = run.now();
                run.step();
                RC_ASSERT(faultInSideTick(before, run.now()) == "");
                hashes.push_back(run.state().hash());
            }
            // Those whom the designer leaves alone only do what is safe.
            for (const Happening& happening : happeningsOf(run, Happening::Kind::Message))
                RC_ASSERT(std::ranges::count(inputs, run.loaded().nameOf(happening.actor), &Input::actor) >
                          0);
            const int back = random.between(0, ticks);
            run.seek(back);
            RC_ASSERT(run.state().hash() == hashes[back]);
            Run again = runOf(project, 7, recordingOf(run).inputs);
            again.seek(ticks);
            RC_ASSERT(again.state().hash() == hashes.back());
        }));
    }

    void aChaseEndsAtThePlayerOrHasNoPath()
    {
        int caught = 0;
        QVERIFY(holdsForRandom(60, [&](Random& random) {
            auto [project, inputs] = randomSideRun(random, 200);
            std::erase_if(inputs, [](const Input& input) { return input.actor != "player"; });
            project.put(behaviorFrom(alwaysInSideView("move_to: player")).value());
            Level level = *project.levels.begin()->second;
            level.spawns.resize(2);
            level.spawns[0].behavior = "test";
            level.spawns[0].agent = random.between(0, 3) == 0 ? "flyer" : "quick";
            level.spawns[1].agent = "quick";
            level.spawns[1].route.clear();
            project.put(level);
            inputs.push_back({201, Input::Kind::Hold, "player"});
            Run run = runOf(project, 1, inputs);
            run.seek(201 + run.loaded().ticksIn(60));

            const Walker& chaser = run.state().actors[0].walker;
            const glm::dvec3 goal = run.state().actors[1].walker.footing();
            const PathResult path = run.loaded().roles[0].navigator->findPath({chaser.position(), goal});
            RC_ASSERT(std::ranges::count(happeningsOf(run, Happening::Kind::Message), 0, &Happening::actor) ==
                      0);
            if (chaser.status() == Walker::Status::Failed) {
                RC_ASSERT(!path.found);
            } else if (!motionOf(run.state().actors[1]).body.isInAir()) {
                RC_ASSERT(glm::distance(chaser.position(), goal) <
                          2 * run.loaded().roles[0].agent.radius + 0.01);
                ++caught;
            }
        }));
        QVERIFY(caught > 10 || skipsCases());
    }

    void keysAfterGoingBackReplaceTheLaterOnes()
    {
        Run run = runOf(sideViewWith(alwaysInSideView("stop")));
        run.seek(30);
        run.give({holding(1)});
        run.seek(60);
        run.seek(10);
        run.give({holding(-1)});
        run.seek(40);
        QVERIFY(isAtSidePoint(run, {6, 0}, 1));
    }

    void aRunIsKeptAsATest()
    {
        Project project = sideViewWith(doingInSideView("move_to: [35, 5, 0]"));
        Run run = runOf(project);
        run.give({holding(-1, 0, true)});
        run.seek(20);
        run.give({{.kind = Input::Kind::Send, .actor = "player", .to = {24, 2.5, 0}}});
        run.seek(300);
        QVERIFY(isAtSidePoint(run, {24, 2.5}, 1));
        QVERIFY(sideLog(run).contains("is sent to 24, 2.5\n"));
        Scenario scenario = scenarioOf(run);
        scenario.name = "kept";
        scenario.expectations = suggestExpectations(scenario, run.replayFrom(0), {0});
        Coverage coverage;
        const ScenarioRun replay = runScenario(scenario, loadedLevelOf(project), 1, coverage);
        QVERIFY(replay.failures.empty() && !scenario.expectations.empty());
        QCOMPARE(replay.hash, run.state().hash());
        const auto faultsOf = [&] {
            project.put(scenario);
            Problems problems = checkProject(project);
            std::erase_if(problems, [](const Problem& problem) { return problem.code != "scenario"; });
            return problems;
        };
        QVERIFY(faultsOf().empty());

        scenario.inputs = {{.actor = "player"}, {.kind = Input::Kind::Open, .actor = "gate"}};
        const Problems problems = faultsOf();
        QCOMPARE(problems.size(), std::size_t{2});
        QCOMPARE(problems[0].error.message, "gate cannot be opened: a side view has no doors");
        QCOMPARE(problems[1].error.message, "this level is a side view; write a place as [x, y]");

        Run onVoxels = runOf(lawnWith(alwaysInSideView("stop")), 1, {holding(1)});
        onVoxels.step();
        QVERIFY(sideLog(onVoxels).contains("a voxel level takes no keys"));
    }

    void checksNameWhatIsWrong()
    {
        const auto problemsWith = [](const std::function<void(Level&)>& change) {
            std::string text;
            for (const Problem& problem : checkProject(
                     sideViewWith(alwaysInSideView("stop"), [&](Level&level, Agent&) { change(level); })))
                text += problem.code + " " + problem.error.message.substr(0, problem.error.message.find(';'));
            return text;
        };
        QCOMPARE(problemsWith([](Level& level) { level.spawns[0].at = {40.3, 9, 0}; }), "");
        QCOMPARE(problemsWith([](Level& level) {
                     level.spawns[0].at = {35, 1, 0};
                 }),
                 "no-footing npc: 35, 1 is inside the solid ledge, so it cannot walk");
        QCOMPARE(problemsWith([](Level& level) {
                     level.routes = {{.name = "r", .waypoints = {{{45, 1, 0}}}}};
                 }),
                 "no-footing r, waypoint 1: 45, 1 has no ground under it, so it is skipped");
        QCOMPARE(problemsWith([](Level& level) {
                     level.spawns[0] = {.name = "bat", .agent = "bat", .at = {45, 1, 0}};
                 }),
                 "");
        QCOMPARE(problemsWith([](Level& level) {
                     shapesToEdit(level)[2].kind = SideShape::Kind::Hazard;
                     level.spawns[0].at = {24, 4, 0};
                 }),
                 "no-footing npc: 24, 4 is over the hazard platform, so it cannot walk");
        QCOMPARE(problemsWith([](Level& level) {
                     std::swap(shapesToEdit(level)[1].rings[0][0], shapesToEdit(level)[1].rings[0][1]);
                 }),
                 "self-crossing ledge: its outline crosses itself at 35, 2.5");
        QCOMPARE(problemsWith([](Level& level) { shapesToEdit(level)[1].rings[0].resize(2); }),
                 "out-of-range ledge: its outline needs 3 points, and has 2");
        QCOMPARE(problemsWith([](Level& level) { shapesToEdit(level)[1].name = "floor"; }),
                 "duplicate-name floor: another shape has this name");
        QCOMPARE(problemsWith([](Level& level) {
                     shapesToEdit(level)[0].image.file = shapesToEdit(level)[1].image.file = "rock.png";
                 }),
                 "missing-image floor: its image cannot be read");
        QCOMPARE(problemsWith([](Level& level) { level.props.emplace_back(); }),
                 "wrong-kind side is a side view, and cannot have props");
    }
};

const bool hasSideRunSuite = addSuite<SideRunTest>("side_run");

} // namespace waywright

#include "side_run_test.moc"
