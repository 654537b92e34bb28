#include "core/base/text.h"
#include "core/exchange/opening.h"
#include "core/exchange/surface_mesh.h"
#include "core/geometry/heading.h"
#include "core/level/piece.h"
#include "core/project/project_checks.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/navigator_cache.h"
#include "tests/support/crowds.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

Project strollTo(const glm::dvec3& goal, const std::function<void(Level&)>& change = {},
                 const Agent& agent = {})
{
    Project project = lawnWith(goerBehavior, [&](Level& level) {
        level.spawns = {goerFrom({10.5, 1, 10.5}, goal)};
        if (change)
            change(level);
    });
    project.settings.agents = {agent};
    return project;
}

/// Where the first actor is after each tick, until it has arrived or has no path.
std::vector<glm::dvec3> placesPassed(World& world)
{
    std::vector<glm::dvec3> places;
    const Actor& actor = world.state().actors[0];
    do {
        world.step();
        places.push_back(actor.walker.position());
    } while (!actor.hasArrived() && !actor.hasNoPath() && places.size() < 3000);
    return places;
}

std::vector<glm::dvec3> placesPassedIn(const Project& project)
{
    World world(loadedLevelOf(project), 1);
    return placesPassed(world);
}

/// The same shapes, made of `parts` times as many voxels each way.
void divideVoxels(Level& level, int parts)
{
    VoxelEdit edit;
    level.voxels.forEachSolidBox(level.voxels.bounds(), [&](const CellBox& box, MaterialId material) {
        edit.fill({box.min * parts, box.max * parts}, material);
    });
    level.voxels = std::move(edit).finish();
    level.scale.size /= parts;
}

/// From x = 14 to 20, right across the lawn, and too deep to leave.
void digMoat(Level& level)
{
    VoxelEdit edit(level.voxels);
    edit.fill({{14, 0, 0}, {20, 1, 48}}, air);
    level.voxels = std::move(edit).finish();
}

} // namespace

class WalkingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWalkTakesAsLongAtAnyVoxelSize()
    {
        const auto walkAt = [](int parts, Agent::Search search) {
            return placesPassedIn(strollTo(
                {20.5, 1, 10.5},
                [&](Level& level) {
                    addWall(level, 6);
                    level.props = {
                        {.name = "crate", .at = {18, 2, 11}, .size = {1, 2, 3}, .rotation = {0, 30, 0}}};
                    divideVoxels(level, parts);
                },
                {.search = search}));
        };
        for (const int parts : {2, 4, 5}) {
            const std::vector<glm::dvec3> fine = walkAt(parts, Agent::Search::Auto);
            QVERIFY(fine.back() == glm::dvec3(20.5, 1, 10.5));
            QVERIFY(std::abs(std::ssize(fine) - std::ssize(walkAt(1, Agent::Search::Auto))) <= 3);
            QVERIFY(glm::distance(walkAt(parts, Agent::Search::AStar).back(), fine.back()) < 0.75 / parts);
        }
    }

    void aGapIsMeasuredInUnits()
    {
        const auto fits = [](double radius) {
            const Project project = strollTo({20.5, 1, 10.5},
                                             [](Level& level) {
                                                 divideVoxels(level, 10);
                                                 VoxelEdit edit(level.voxels);
                                                 edit.fill({{150, 10, 0}, {152, 50, 480}}, 1);
                                                 edit.fill({{150, 10, 103}, {152, 50, 111}}, air);
                                                 level.voxels = std::move(edit).finish();
                                             },
                                             {.radius = radius});
            return placesPassedIn(project).size() > 2;
        };
        QVERIFY(fits(0.3) && fits(0.39));
        QVERIFY(!fits(0.45));
    }

    void sightAndZonesAreInUnits()
    {
        const auto stateAfterASecond = [](int wallHeight, int parts) {
            Run run = runOf(lawnWith("initial: a\nstates: {a: {criteria: \"can_see(player, 11) and "
                                     "in_zone('post')\", next: b}, b: {}}",
                                     [&](Level& level) {
                                         addWall(level, wallHeight);
                                         level.zones = {{"post", {{10, 1, 10}, {11, 3, 11}}}};
                                         divideVoxels(level, parts);
                                     }));
            run.seek(30);
            return stateOf(run, 0);
        };
        for (const int parts : {1, 4}) {
            QCOMPARE(stateAfterASecond(1, parts), "b");
            QCOMPARE(stateAfterASecond(3, parts), "a");
        }
    }

    void aCrowdArrivesOnFineAndCoarseVoxels()
    {
        QVERIFY(holdsForRandom(12, [](Random& random) {
            Project project = randomCrowd(random);
            Level level = *project.findLevel("lawn");
            if (random.between(0, 1) == 0) {
                divideVoxels(level, 2);
            } else {
                setVoxelSize(level, 2);
                for (Agent& agent : project.settings.agents)
                    agent.stepUp = agent.drop = 2 * agent.drop;
            }
            project.put(level);
            World world(loadedLevelOf(project), 1);
            RC_ASSERT(faultOnTheWay(world, 300) == "");
        }));
    }

    void aVoxelSizeIsSavedAndExportedInUnits()
    {
        const Scratch scratch;
        const Project project =
            strollTo({20.5, 1, 10.5},
                     [](Level& level) {
                         divideVoxels(level, 4);
                         level.props = {{.name = "deck", .at = {5, 1.5, 5}, .isWalkable = true}};
                     },
                     {.turnRate = 90, .acceleration = 2});
        QVERIFY(checkProject(project).empty());
        QCOMPARE(errorOf(ProjectStore(scratch.path()).save(project)), "no error");
        const Project opened = openPath(scratch.path(), OpenScope::WholeProject).value().project;
        const Level& level = *opened.findLevel("lawn");
        QVERIFY(level.scale.size == 0.25 && level.props.at(0).isWalkable &&
                opened.settings.agents == project.settings.agents);

        glm::vec3 highest(0);
        const SurfaceMesh mesh = surfaceOf(level, glm::dmat3(2)).value();
        for (const SurfaceMesh::Face& face : mesh.objects.at(0).parts.at(0).faces)
            highest = glm::max(highest, glm::max(face.corners[0], face.corners[2]));
        QVERIFY(highest == glm::vec3(96, 2, 96));
    }

    void aPieceKeepsItsPropsOnItsVoxels()
    {
        Level fine = *strollTo({}, [](Level& level) {
                          divideVoxels(level, 4);
                          level.props = {{.name = "crate", .at = {5.5, 1.5, 6.5}}};
                      }).findLevel("lawn");
        const Level piece = pieceOf(fine, {{20, 0, 20}, {28, 8, 28}});
        paste(fine, piece, {40, 0, 20});
        QVERIFY(fine.props.at(1).at == glm::dvec3(10.5, 1.5, 6.5));
        Level coarse;
        paste(coarse, piece, {0, 0, 0});
        QVERIFY(coarse.props.at(0).at == glm::dvec3(2, 6, 6) && coarse.props[0].size == glm::dvec3(4));
    }

    void anNpcCrossesOnAWalkableProp()
    {
        const auto overPlank = [](bool isWalkable) {
            return placesPassedIn(strollTo({24.5, 1, 10.5}, [&](Level& level) {
                digMoat(level);
                level.props = {
                    {.name = "plank", .at = {17, 1.15, 10.5}, .size = {8, 0.3, 3}, .isWalkable = isWalkable}};
            }));
        };
        QVERIFY(overPlank(false).back().x < 11);
        const std::vector<glm::dvec3> places = overPlank(true);
        QVERIFY(places.back() == glm::dvec3(24.5, 1, 10.5));
        for (const glm::dvec3& place : places)
            QVERIFY2(place.x < 14 || place.x > 20 || std::abs(place.y - 1.3) < 1e-6,
                     formatPoint(place).c_str());
    }

    void anNpcDropsOffAWalkableCrateAndPassesUnderADeck()
    {
        for (const int parts : {1, 4}) {
            for (const double side : {3.0, 3.4, 2.6}) {
                const auto places = placesPassedIn(strollTo({20.5, 1, 10.5}, [&](Level& level) {
                    divideVoxels(level, parts);
                    level.spawns[0].at.y = 3;
                    level.props = {
                        {.name = "crate", .at = {10.5, 2, 10.5}, .size = {side, 2, side}, .isWalkable = true},
                        {.name = "deck", .at = {16, 3.2, 24}, .size = {2, 0.2, 50}, .isWalkable = true}};
                }));
                QVERIFY(places.front().y == 3 && places.back() == glm::dvec3(20.5, 1, 10.5));
            }
        }
    }

    void anNpcOpensADoorThatAdmitsItAndClosesItBehind()
    {
        World world(loadedLevelOf(strollTo({20.5, 1, 10.5},
                                           [](Level& level) {
                                               level.props = {{.name = "door",
                                                               .at = {15.5, 2.5, 10.5},
                                                               .size = {0.2, 3, 40},
                                                               .door = Door{.admits = {"crowd"}}}};
                                           })),
                    1);
        QVERIFY(!world.state().scenery->isOpen[0]);
        world.runTo(50);
        QVERIFY(world.state().scenery->isOpen[0]);
        QCOMPARE(faultOnTheWay(world, 3.5), "");
        QVERIFY(!world.state().scenery->isOpen[0]);
    }

    void itTurnsAndSpeedsUpAtItsAgentsRates()
    {
        World world(loadedLevelOf(strollTo({10.5, 1, 40.5}, {}, {.turnRate = 90, .acceleration = 2})), 1);
        const Walker& walker = world.state().actors[0].walker;
        double fastest = 0;
        while (countAway(world, 0.01) > 0 && world.tick() < 900) {
            const glm::dvec3 facing = walker.facing();
            const double speed = glm::length(walker.velocity());
            world.step();
            QVERIFY(glm::dot(facing, walker.facing()) >= std::cos(glm::radians(3.001)));
            QVERIFY(glm::length(walker.velocity()) - speed <= 2.0 / 30 + 1e-9);
            fastest = std::max(fastest, glm::length(walker.velocity()));
        }
        // 10 s at full speed, and 1.5 s lost to starting and stopping.
        QVERIFY2(std::abs(fastest - 3) < 1e-9 && world.tick() > 335 && world.tick() < 360,
                 std::to_string(world.tick()).c_str());
    }

    void aDrivenHeadingIsKeptExactly()
    {
        World world(loadedLevelOf(lawnWith("initial: a\nstates: {a: {}}",
                                           [](Level& level) { level.spawns[1].at.z = 30.5; })),
                    1, {{.kind = Input::Kind::Walk, .actor = "player", .heading = 20}});
        const glm::dvec3 start = world.state().actors[1].walker.position();
        world.runTo(150);
        QVERIFY(glm::distance(world.state().actors[1].walker.position(),
                              start + 15.0 * directionOfHeading(20)) < 1e-6);
    }

    void aChaseClosesAtTheDifferenceOfTheSpeeds()
    {
        for (const double heading : {0.0, -20.0, -45.0}) {
            Project project =
                lawnWith("initial: a\nstates: {a: {execute: [move_to: player]}}", [&](Level& level) {
                    level.spawns[0].agent = "guard";
                    level.spawns[1].at = level.spawns[0].at + 12.0 * directionOfHeading(heading);
                });
            project.settings.agents = {{.speed = 1.5}, {.name = "guard", .speed = 3.9}};
            World world(loadedLevelOf(project), 1,
                        {{.kind = Input::Kind::Walk, .actor = "player", .heading = heading}});
            const auto gapAt = [&](int tick) {
                world.runTo(tick);
                return glm::distance(world.state().actors[0].walker.position(),
                                     world.state().actors[1].walker.position());
            };
            const double first = gapAt(15);
            QVERIFY2(std::abs(first - gapAt(105) - 3 * (3.9 - 1.5)) < 0.05,
                     std::to_string(gapAt(105)).c_str());
            QVERIFY(gapAt(200) < 1.6);
        }
    }

    void gridSearchesTakeLinks()
    {
        const Level level =
            *strollTo({}, [](Level& lawn) {
                 digMoat(lawn);
                 lawn.links = {{"over", NavLink::Kind::Jump, {13.5, 1, 20.5}, {20.5, 1, 20.5}}};
             }).findLevel("lawn");
        for (const Algorithm algorithm : {Algorithm::AStar, Algorithm::Dijkstra, Algorithm::JumpPoints}) {
            const PathResult path = NavigatorCache().navigatorFor(level, {})->findPath(
                {{13.5, 1, 10.5}, {20.5, 1, 10.5}, {algorithm}});
            QVERIFY(path.found && path.optimal && path.crossings.size() == 1);
            QCOMPARE(path.cost, 27.0);
        }
    }
};

const bool hasWalkingSuite = addSuite<WalkingTest>("walking");

} // namespace waywright

#include "walking_test.moc"
