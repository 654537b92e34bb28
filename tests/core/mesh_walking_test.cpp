#include "core/base/text.h"
#include "core/navigation/navmesh/path_inspector.h"
#include "core/simulation/wayfinding.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

Project errandTo(const glm::dvec3& goal, const std::function<void(Level&)>& change = {})
{
    return lawnWith("initial: go\nstates: {go: {execute: [follow_route]}}", [&](Level& level) {
        level.spawns.resize(1);
        level.spawns[0].route = "errand";
        level.routes = {{.name = "errand", .mode = Route::Mode::Once, .waypoints = {{goal}}}};
        if (change)
            change(level);
    });
}

/// Where it was after each tick, until it arrived or gave up.
std::vector<glm::dvec3> trackOf(Run& run)
{
    std::vector<glm::dvec3> track;
    do {
        run.step();
        track.push_back(run.state().actors[0].walker.position());
    } while (run.state().actors[0].walker.status() == Walker::Status::Walking && track.size() < 5000);
    return track;
}

Algorithm firstAlgorithmOf(const Project& project)
{
    Run run = runOf(project);
    run.step();
    return happeningsOf(run, Happening::Kind::PathSought).at(0).request()->algorithm;
}

} // namespace

class MeshWalkingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anNpcWalksEveryPathToItsEnd()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            NavSource source{randomStoreys(random, 12, random.between(0, 1) == 1),
                             testMaterials(),
                             {.radius = std::array{0.0, 0.3, 0.4}[random.between(0, 2)]}};
            source.agent.search = static_cast<Agent::Search>(random.between(0, 3));
            const std::vector<glm::dvec3> middles = cellMiddlesOf(source);
            const glm::dvec3& from = pickFrom(middles, random);
            const glm::dvec3& to = pickFrom(middles, random);
            Project project = errandTo(to, [&](Level& level) {
                level.voxels = source.voxels;
                level.materials = source.materials;
                level.spawns[0].at = from;
            });
            project.settings.agents = {source.agent};
            Run run = runOf(project);
            const bool isReachable = run.loaded().roles[0].navigator->findPath({from, to}).found;
            const std::vector<glm::dvec3> track = trackOf(run);
            RC_ASSERT(track.back() == (isReachable ? to : from));
            for (std::size_t i = 1; i < track.size(); ++i)
                RC_ASSERT(glm::length(flattened(track[i] - track[i - 1])) < source.agent.speed / 30 + 1e-9);
            const Way way = findWay(run.loaded().roles[0].navigator, source.agent, from, to);
            source.agent.radius = 0;
            RC_ASSERT(PathInspector(source)
                          .faultIn({.points = way.points, .crossings = way.crossings})
                          .value_or("") == "");
        }));
    }

    void openGroundIsCrossedInAStraightLine()
    {
        const glm::dvec3 start(10.5, 1, 10.5);
        const glm::dvec3 goal(22.5, 1, 15.5);
        Run run = runOf(errandTo(goal));
        const std::vector<glm::dvec3> track = trackOf(run);
        QVERIFY(std::abs(std::ssize(track) - 130) <= 1);
        for (const glm::dvec3& point : track)
            QVERIFY(glm::length(glm::cross(point - start, goal - start)) < 1e-6);
    }

    void costsOnTheWayChooseTheSearch()
    {
        const glm::dvec3 goal(20.5, 1, 10.5);
        const auto withMud = [](int z) {
            return [z](Level& level) { level.zones = {{"mud", {{14, 0, z}, {16, 3, z + 3}}, 5}}; };
        };
        QCOMPARE(firstAlgorithmOf(errandTo(goal, withMud(20))), Algorithm::AnyAngle);
        QCOMPARE(firstAlgorithmOf(errandTo(goal, withMud(9))), Algorithm::AStar);
        QCOMPARE(firstAlgorithmOf(
                     errandTo(goal,
                              [&](Level& level) {
                                  withMud(9)(level);
                                  level.links = {{"gap", NavLink::Kind::Jump, {2.5, 1, 2.5}, {5.5, 1, 2.5}}};
                              })),
                 Algorithm::Funnel);
    }

    void eachKindOfLinkTakesItsTime()
    {
        const auto trackOver = [](NavLink::Kind kind) {
            Run run = runOf(errandTo({15.5, 7, 10.5}, [kind](Level& level) {
                addWall(level, 6);
                level.links = {{"up", kind, {12.5, 1, 10.5}, {15.5, 7, 10.5}}};
            }));
            return trackOf(run);
        };
        // Ten ticks a voxel: 2 to its foot, and then its own length.
        for (const auto& [kind, length] : {std::pair(NavLink::Kind::Teleport, 0.0),
                                           {NavLink::Kind::Jump, 3},
                                           {NavLink::Kind::Ladder, std::sqrt(45.0)}}) {
            const std::vector<glm::dvec3> track = trackOver(kind);
            QVERIFY(track.back() == glm::dvec3(15.5, 7, 10.5));
            QVERIFY(std::abs(static_cast<double>(track.size()) - 10 * (2 + length)) <= 2);
            QVERIFY(std::ranges::none_of(
                track, [](const glm::dvec3& point) { return point.x > 15 && point.y < 7; }));
        }
    }

    void oneWhoStopsInTheAirComesDown()
    {
        Run run = runOf(lawnWith(
            "initial: go\nstates: {go: {execute: [follow_route], criteria: time_in_state > 0.5, next: "
            "fallen}, fallen: {}}",
            [](Level& level) {
                level.spawns.resize(1);
                level.spawns[0].route = "errand";
                level.routes = {{.name = "errand", .waypoints = {{{20.5, 1, 10.5}}}}};
                level.links = {{"over", NavLink::Kind::Jump, {10.5, 1, 10.5}, {14.5, 1, 10.5}, true, 1}};
            }));
        run.seek(200);
        QVERIFY(run.state().actors[0].walker.position() == glm::dvec3(14.5, 1, 10.5));
    }

    void aLinkThatThePlayerHoldsIsGivenUp()
    {
        Run run = runOf(errandTo({18.5, 1, 10.5}, [](Level& level) {
            addWall(level, 6);
            level.links = {{"through", NavLink::Kind::Teleport, {14.5, 1, 10.5}, {16.5, 1, 10.5}}};
            level.spawns.push_back({.name = "player", .at = {16.5, 1, 10.5}});
        }));
        QVERIFY(trackOf(run).back() == glm::dvec3(18.5, 1, 10.5));
    }

    void aLinkIsOnlyForTheAgentsThatItNames()
    {
        Run run = runOf(errandTo({15.5, 7, 10.5}, [](Level& level) {
            addWall(level, 6);
            level.links = {
                {.name = "up", .from = {12.5, 1, 10.5}, .to = {15.5, 7, 10.5}, .agents = {"point"}}};
        }));
        QVERIFY(trackOf(run).back() == glm::dvec3(10.5, 1, 10.5));
    }
};

const bool hasMeshWalkingSuite = addSuite<MeshWalkingTest>("mesh_walking");

} // namespace waywright

#include "mesh_walking_test.moc"
