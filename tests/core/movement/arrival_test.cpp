#include "core/debugger/waiting.h"
#include "core/simulation/sense_context.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/crowds.h"
#include "tests/support/fixtures.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

/// Across the lawn from x = 24, with a gap from z = 24.
void addDividingWall(Level& level, int thickness, int gap)
{
    fillBox(level, {{24, 1, 0}, {24 + thickness, 6, 48}});
    fillBox(level, {{24, 1, 24}, {24 + thickness, 6, 24 + gap}}, air);
}

Project lawnOfGoers(std::vector<Spawn> goers, const std::function<void(Level&)>& change = {},
                    const Agent& agent = {})
{
    Project project = lawnWith(goerBehavior, [&](Level& level) {
        level.spawns = std::move(goers);
        if (change)
            change(level);
    });
    project.settings.agents = {agent};
    return project;
}

std::string faultInRunOf(const Project& project, double seconds, double reach = 1e-2)
{
    World world(loadedLevelOf(project), 1);
    return faultOnTheWay(world, seconds, reach);
}

/// Two groups change sides.
std::vector<Spawn> crossingGroups(int count, double spacing, Random& random)
{
    std::vector<Spawn> goers;
    for (int i = 0; i < count; ++i) {
        const glm::dvec3 west{6.5 + i % 3 * spacing, 1, 10.5 + static_cast<int>(i / 3) * spacing};
        const glm::dvec3 east = west + glm::dvec3(28, 0, 3);
        goers.push_back(random.between(0, 1) == 0 ? goerFrom(west, east) : goerFrom(east, west));
    }
    return goers;
}

std::vector<std::string> sentencesOf(const World& world, EntityId id)
{
    std::vector<std::string> sentences;
    for (const Wait& wait : whyNotMoving(world.loaded(), world.state(), id))
        sentences.push_back(wait.sentence);
    return sentences;
}

} // namespace

class ArrivalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void allArriveOnTheBenchmarkMaps()
    {
        // `./dev bench` has all of them, with 20 seeds.
        for (const CrowdBenchmark& row : std::span(crowdBenchmarks).first(skipsCases() ? 1 : 3)) {
            const auto map = mapOf(row);
            if (!map)
                QSKIP("The reference data is missing.");
            QCOMPARE(faultInRunOf(crowdOn(*map, row.count, 1), 300), "");
        }
    }

    void allArriveAmongPropsLinksDoorsAndMixedRadii()
    {
        QVERIFY(holdsForRandom(
            100, [](Random& random) { RC_ASSERT(faultInRunOf(randomCrowd(random), 200) == ""); }));
    }

    void allArriveInAMazeOfCorridorsOneWide()
    {
        QVERIFY(holdsForRandom(8, [](Random& random) {
            Level map{.materials = testMaterials()};
            map.materials.push_back({.name = "roof", .id = 99, .walkable = false});
            fillBox(map, {{0, 0, 0}, {17, 1, 17}});
            CellBox{{0, 0, 0}, {4, 1, 4}}.forEachCell([&](const glm::ivec3& block) {
                fillBox(map, {block * 4 + 1, block * 4 + glm::ivec3(4, 7, 4)}, 99);
            });
            RC_ASSERT(faultInRunOf(crowdOn(map, 30, random.next()), 300) == "");
        }));
    }

    void wideBodiesGetThroughADoorway()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            const Project project =
                lawnOfGoers(crossingGroups(random.between(2, 12), 3, random),
                            [](Level& level) { addDividingWall(level, 1, 3); }, {.radius = 1.2});
            RC_ASSERT(faultInRunOf(project, 200) == "");
        }));
    }

    void aCrowdGetsThroughALinkBothWays()
    {
        QVERIFY(holdsForRandom(30, [](Random& random) {
            const Project project =
                lawnOfGoers(crossingGroups(random.between(2, 12), 1, random), [&](Level& level) {
                    addDividingWall(level, 1, 0);
                    level.links = {{"across",
                                    static_cast<NavLink::Kind>(random.between(0, 2)),
                                    {23.5, 1, 20.5},
                                    {25.5, 1, 20.5}}};
                });
            RC_ASSERT(faultInRunOf(project, 200) == "");
        }));
    }

    void thoseWhoShareAGoalArriveOnlyBesideIt()
    {
        const glm::dvec3 goal(44.5, 1, 44.5);
        std::vector<Spawn> goers;
        goers.reserve(12);
        for (int i = 0; i < 12; ++i)
            goers.push_back(goerFrom({4.5, 1, 2.5 + i}, goal));
        World world(loadedLevelOf(lawnOfGoers(
                        goers,
                        [&](Level& level) {
                            addDividingWall(level, 1, 0);
                            level.links = {{"gate", NavLink::Kind::Teleport, {8.5, 1, 8.5}, {41.5, 1, 44.5}}};
                        })),
                    1);
        for (; countAway(world, 3.5) > 0 && world.tick() < 3000; world.step()) {
            for (const Actor& actor : world.state().actors)
                QVERIFY(!actor.hasArrived() || glm::distance(actor.walker.position(), goal) < 3.5);
        }
        QCOMPARE(countAway(world, 3.5), 0);
    }

    void thoseSentToOnePlaceInACorridorQueueUpToIt()
    {
        std::vector<Spawn> goers;
        goers.reserve(10);
        for (int i = 0; i < 10; ++i)
            goers.push_back(goerFrom({16.5, 1, 20.5 + i}, {27.5, 1, 24.5}));
        QCOMPARE(faultInRunOf(lawnOfGoers(goers, [](Level& level) { addDividingWall(level, 7, 1); }), 15, 6),
                 "");
    }

    void allArriveAtLongStridesAndWithSlowStarts()
    {
        QVERIFY(holdsForRandom(60, [](Random& random) {
            Project project = randomCrowd(random);

            const bool isQuick = random.between(0, 2) > 0;
            project.settings.tickRate = isQuick ? 10 : 30;
            for (Agent& agent : project.settings.agents) {
                agent.speed *= isQuick ? 3 : 1;
                agent.acceleration = isQuick ? std::nullopt : std::optional(3.0);
            }
            RC_ASSERT(faultInRunOf(project, 300) == "");
        }));
    }

    void wanderersKeepWithinTheirRadiusAmongEachOther()
    {
        World world(loadedLevelOf(
                        lawnWith("initial: a\nstates: {a: {execute: [wander: {radius: 4, pause: 0.5}]}}",
                                 [](Level& level) {
                                     level.spawns.clear();
                                     for (int i = 0; i < 9; ++i)
                                         level.spawns.push_back({.name = std::to_string(i),
                                                                 .behavior = "test",
                                                                 .at = footOf({20 + i % 3, 1, 20 + i / 3})});
                                 })),
                    1);
        double farthest = 0;
        for (; world.tick() < 3600; world.step()) {
            for (EntityId id = 0; id < 9; ++id)
                farthest = std::max(farthest, glm::distance(world.state().actors[id].walker.position(),
                                                            world.loaded().roles[id].spawn->at));
        }
        QVERIFY2(farthest > 3 && farthest < 4.1, std::to_string(farthest).c_str());
    }

    void twoWhoMeetInTheOpenKeepRight()
    {
        World world(loadedLevelOf(lawnOfGoers({goerFrom({10.5, 1, 10.5}, {30.5, 1, 10.5}),
                                               goerFrom({30.5, 1, 10.5}, {10.5, 1, 10.5})})),
                    1);
        world.runTo(100);
        // One who faces +X has +Z on its right.
        QVERIFY(world.state().actors[0].walker.position().z > 10.6 &&
                world.state().actors[1].walker.position().z < 10.4);
        QCOMPARE(faultOnTheWay(world, 7), "");
    }

    void oneWhoIsBlockedTakesAnotherRouteHoweverFar()
    {
        const auto withPlayerInTheGap = [](bool hasOtherGap) {
            return lawnOfGoers(
                {goerFrom({20.5, 1, 24.5}, {30.5, 1, 24.5}), {.name = "player", .at = {24.5, 1, 24.5}}},
                [&](Level& level) {
                    addDividingWall(level, 1, 1);
                    fillBox(level, {{24, 1, 0}, {25, 6, 1}}, hasOtherGap ? air : 1);
                });
        };
        QCOMPARE(faultInRunOf(withPlayerInTheGap(true), 22), "");

        Run run = runOf(withPlayerInTheGap(false), 1,
                        {{.tick = 150, .kind = Input::Kind::Send, .actor = "player", .to = {40.5, 1, 40.5}}});
        run.seek(90);
        QVERIFY(run.state().actors[0].hasNoPath());
        QVERIFY(describe(happeningsOf(run, Happening::Kind::PathFailed).at(0), run.loaded())
                    .ends_with("player is in the way, and will not move"));
        QCOMPARE(sentencesOf(run.now(), 0),
                 (std::vector<std::string>{"npc 20.5 24.5 has no path past player, who will not move",
                                           "player stands where it was put, and makes way for nobody"}));
        run.seek(400);
        QCOMPARE(countAway(run.now(), 0.01), 0);
    }

    void aQueueSaysWhoWaitsForWhom()
    {
        Project project = lawnOfGoers({goerFrom({22.5, 1, 24.5}, {44.5, 1, 24.5}, "slow"),
                                       goerFrom({21.5, 1, 24.5}, {44.5, 1, 26.5}),
                                       goerFrom({20.5, 1, 24.5}, {44.5, 1, 28.5})},
                                      [](Level& level) { addDividingWall(level, 16, 1); });
        project.settings.agents.push_back({.name = "slow", .speed = 0.5});
        World world(loadedLevelOf(project), 1);
        std::vector<std::string> longest;
        while (world.tick() < 900 && longest.size() < 3) {
            world.step();
            longest = sentencesOf(world, 2);
        }
        QCOMPARE(longest.size(), 3U);
        QVERIFY(longest[0].starts_with("npc 20.5 24.5 ") &&
                longest[0].find("npc 21.5 24.5") != std::string::npos);
        QVERIFY(longest[2].starts_with("npc 22.5 24.5 "));
    }

    void oneWhoIsGettingOnNeedsNoExplaining()
    {
        World world(loadedLevelOf(lawnOfGoers({goerFrom({10.5, 1, 10.5}, {13.5, 1, 10.5})})), 1);
        world.runTo(10);
        QVERIFY(sentencesOf(world, 0).empty());
        QVERIFY(glm::distance(world.state().actors[0].walker.velocity(), glm::dvec3(3, 0, 0)) < 1e-9);
        world.runTo(40);
        QCOMPARE(sentencesOf(world, 0),
                 std::vector<std::string>{"npc 10.5 10.5 has arrived at 13.5, 1, 10.5"});
    }

    void bodiesOnAPlanetAvoidEachOtherAndPassAGate()
    {
        QVERIFY(holdsForRandom(10, [](Random& random) {
            const Project project = plainWith(goerBehavior, [&](Level& level) {
                level.structures = {structureAt(Structure::Kind::Wall, "north", {{0.6, 0}, {20, 0}}),
                                    structureAt(Structure::Kind::Wall, "south", {{-0.6, 0}, {-20, 0}})};
                level.structures[0].width = level.structures[1].width = 0.3;
                level.spawns.clear();
                for (int i = 0, count = random.between(4, 20); i < count; ++i) {
                    const double side = random.between(0, 1) == 0 ? 1 : -1;
                    level.spawns.push_back(goerFrom({i - 10, 6 * side, 0}, {10 - i, -8 * side, 0}));
                }
            });
            RC_ASSERT(faultInRunOf(project, 200, 0.05) == "");
        }));
    }

    void theRunIsTheSameOnAnyNumberOfThreads()
    {
        const Project project = crowdOn(*lawnOfGoers({}).findLevel("lawn"), 900, 1);
        const auto hashOn = [&](int threads) {
            const auto loaded = std::make_shared<LoadedLevel>(*loadedLevelOf(project));
            loaded->threads = threads;
            World world(loaded, 1);
            world.runTo(60);
            return world.state().hash();
        };
        QCOMPARE(hashOn(2), hashOn(1));
    }

    void aThousandWhoAreSentAtOnceSetOutWithinTwoSeconds()
    {
        const Project lawn = lawnOfGoers({}, [](Level& level) {
            fillBox(level, {{0, 0, 0}, {128, 1, 128}});
            level.materials.push_back({.name = "roof", .id = 99, .walkable = false});
            Random random(1);
            for (int pillar = 0; pillar < 1500; ++pillar) {
                const glm::ivec3 foot(2 * random.between(1, 62), 1, 2 * random.between(1, 62));
                fillBox(level, {foot, foot + glm::ivec3(1, 3, 1)}, 99);
            }
        });
        World world(loadedLevelOf(crowdOn(*lawn.findLevel("lawn"), 1000, 1)), 1);
        const auto countWaiting = [&] {
            return std::ranges::count(world.state().actors, true,
                                      [](const Actor& actor) { return actor.order.awaitsSearch; });
        };
        world.step();
        QVERIFY(countWaiting() > 500);
        world.runTo(60);
        QCOMPARE(countWaiting(), 0);
    }
};

const bool hasArrivalSuite = addSuite<ArrivalTest>("arrival");

} // namespace waywright

#include "arrival_test.moc"
