#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/worlds/planet/navigation/planet_navigator.h"
#include "tests/core/game/played_world.h"
#include "tests/core/small_planets.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

/// The place that it gives has a path, and none of `others` that has one is nearer by more than `slack`.
void assertNearest(const Navigator& navigator, const PathQuery& query, const std::vector<glm::dvec3>& others,
                   const std::function<double(const glm::dvec3&)>& gapOf, double slack)
{
    const auto hasPath = [&](const glm::dvec3& place) {
        return navigator.findPath({query.from, place, query.settings}).found;
    };
    const auto nearest = navigator.nearestReachable(query);
    RC_ASSERT(nearest.has_value());
    RC_ASSERT(hasPath(*nearest));
    for (const glm::dvec3& other : others)
        RC_ASSERT(gapOf(other) >= gapOf(*nearest) - slack || !hasPath(other));
}

} // namespace

class NearestPlaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void amongVoxelsNoCellWithAPathIsNearer()
    {
        QVERIFY(holdsForRandom(30, [](Random& random) {
            const int side = 20;
            const VoxelNavigator navigator(randomMeshSource(random, side), nullptr);
            const auto mesh = navigator.mesh();
            std::vector<glm::dvec3> onMesh;
            mesh->forEachCell([&](const glm::ivec3& cell, PolygonId) { onMesh.push_back(footOf(cell)); });
            for (const Algorithm algorithm : {Algorithm::AStar, Algorithm::AnyAngle}) {
                const std::vector<glm::dvec3> cells =
                    algorithm == Algorithm::AStar
                        ? navigator.standingPointsIn(mesh->source().voxels.bounds().grown(1))
                        : onMesh;
                if (cells.empty())
                    continue;
                const glm::dvec3 goal =
                    pickFrom(cells, random) +
                    glm::dvec3(random.between(-3, 3), random.between(-3, 6), random.unit());
                assertNearest(
                    navigator, {pickFrom(cells, random), goal, {algorithm}}, cells,
                    [&](const glm::dvec3& place) { return glm::distance(place, goal); }, 0);
            }
        }));
    }

    void onAPlanetNoLandWithAPathIsNearer()
    {
        QVERIFY(holdsForRandom(12, [](Random& random) {
            const SharedPlanet planet = randomSwamp(random, 3);
            const PlanetNavigator navigator({planet}, nullptr);
            std::vector<glm::dvec3> places;
            for (int i = 0; i < 400; ++i) {
                if (const auto place = navigator.standingPoint(randomLand(*planet, random)))
                    places.push_back(*place);
            }
            const glm::dvec3 goal =
                glm::normalize(glm::dvec3(random.unit(), random.unit(), random.unit()) - 0.5);
            assertNearest(
                navigator, {places.at(0), goal}, places,
                [&](const glm::dvec3& place) { return glm::distance(glm::normalize(place), goal); }, 0.002);
        }));
    }

    void inASideViewNoPlaceWithAPathIsNearer()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            SideSource source = randomSideView(random, 9);
            source.mover.gait.flies = random.between(0, 1) == 0;
            const SideNavigator navigator(source);
            const auto somewhere = [&] {
                return glm::dvec3(navigator.space().pointOf(randomSpanPoint(navigator.space(), random)), 0);
            };
            const auto near = [&](const glm::dvec3& point) {
                return point + 8.0 * glm::dvec3(random.unit() - 0.5, random.unit() - 0.5, 0);
            };
            if (navigator.space().spans().empty())
                return;
            const auto from = navigator.standingPoint(somewhere());
            const glm::dvec3 goal = near(somewhere());
            std::vector<glm::dvec3> places;
            for (int i = 0; i < 100; ++i) {
                if (const auto place = navigator.standingPoint(near(goal)))
                    places.push_back(*place);
            }
            if (from)
                assertNearest(
                    navigator, {*from, goal}, places,
                    [&](const glm::dvec3& place) { return glm::distance(place, goal); }, 0.01);
        }));
    }

    void aGameIsGivenThePartialPathOnlyIfItAsks()
    {
        WorldGame played;
        const runtime::Level level =
            played
                .open(lawnWith("initial: a\nstates: {a: {}}",
                               [](Level& lawn) {
                                   lawn.props = {{.name = "tower", .at = {30.5, 3, 10.5}, .size = {3, 4, 3}}};
                               }))
                .level();
        const runtime::Vec3 sunk{10.5, 0.9, 10.5};
        const runtime::Path whole = level.findPath(sunk, {30.5, 1, 10.5});
        const runtime::Path partial = level.findPartialPath(sunk, {30.5, 1, 10.5});
        QVERIFY(!whole.found && whole.points.empty());
        QVERIFY(!partial.found && partial.reason == whole.reason);
        QCOMPARE(gapBetween(partial.points.back().at, {28.5, 1, 10.5}), 0);
        QCOMPARE(partial.cost, 18);
        QVERIFY(level.findPartialPath(sunk, {20.5, 1, 20.5}).found);
    }
};

const bool hasNearestPlaceSuite = addSuite<NearestPlaceTest>("nearest_place");

} // namespace waywright

#include "nearest_place_test.moc"
