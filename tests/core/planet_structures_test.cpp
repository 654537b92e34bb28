#include "core/exchange/opening.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/planet/navigation/corner_graph.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_kind.h"
#include "core/worlds/worlds.h"
#include "tests/core/small_planets.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

SharedPlanet dryBall()
{
    return planetOf(2, [](const glm::dvec3&) { return 5; });
}

Structure structureThrough(Structure::Kind kind, std::vector<glm::dvec2> points)
{
    Structure structure = Structure::ofKind(kind);
    structure.name = "it";
    structure.points = std::move(points);
    return structure;
}

/// Up to `size` across. A line goes about as far from each vertex to the next.
Structure randomStructure(Structure::Kind kind, const Planet& planet, double size, Random& random)
{
    glm::dvec3 here = randomLand(planet, random);
    Structure structure = structureThrough(kind, {degreesOf(here)});
    for (int more = structure.isLine() ? random.between(1, 3) : 0; more > 0; --more) {
        here += randomDirection(random) * size;
        structure.points.push_back(degreesOf(here));
    }
    structure.length = size * (0.1 + 0.9 * random.unit());
    structure.width = size * (0.1 + 0.9 * random.unit()) / (structure.isLine() ? 10 : 1);
    structure.facing = 360 * random.unit();
    structure.cost = 0.1 + 0.8 * random.unit();
    return structure;
}

/// The reference joins a road only at its points, so it is given roads with `parts` times as many.
void compareWithVisibility(const LandSource& source, Random& random, int parts = 1)
{
    const PlanetNavigator navigator(source, nullptr);
    std::vector<glm::dvec3> points;
    while (points.size() < 12) {
        if (const glm::dvec3 point = randomLand(*source.planet, random); navigator.standingPoint(point))
            points.push_back(point);
    }
    LandSource divided = source;
    for (Structure& road : divided.structures) {
        if (road.kind != Structure::Kind::Road)
            continue;
        const std::vector<glm::dvec2> ends = std::exchange(road.points, {road.points.front()});
        for (std::size_t i = 1; i < ends.size(); ++i) {
            for (int part = 1; part <= parts; ++part)
                road.points.push_back(degreesOf(glm::mix(directionAt(ends[i - 1]), directionAt(ends[i]),
                                                         static_cast<double>(part) / parts)));
        }
    }
    const std::vector<double> angles = anglesByVisibility(divided, points);
    for (std::size_t goal = 1; goal < points.size(); ++goal) {
        const PathResult path = navigator.findPath({points[0], points[goal]});
        RC_ASSERT(path.found == std::isfinite(angles[goal]));
        RC_ASSERT(!path.found || std::abs(path.cost / 100 - angles[goal]) < (parts == 1 ? 1e-4 : 0.02));
    }
}

} // namespace

class PlanetStructuresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pathsRoundStructuresAreAsShortAsAVisibilityGraph()
    {
        QVERIFY(holdsForRandom(16, [](Random& random) {
            LandSource source{random.between(0, 2) == 0 ? dryBall() : randomSwamp(random, 1)};
            for (int count = 0; count < 9; ++count)
                source.structures.push_back(
                    randomStructure(static_cast<Structure::Kind>(count % 5 % 3), *source.planet, 40, random));
            compareWithVisibility(source, random);
        }));
    }

    void roadsAreTakenAsAVisibilityGraphTakesThem()
    {
        QVERIFY(holdsForRandom(10, [](Random& random) {
            LandSource source{random.between(0, 1) == 0 ? dryBall() : randomSwamp(random, 1)};
            for (int count = 0; count < 9; ++count)
                source.structures.push_back(
                    randomStructure(count < 4 ? Structure::Kind::Building : Structure::Kind::Road,
                                    *source.planet, 50, random));
            compareWithVisibility(source, random, 36);
        }));
    }

    void aRoadIsJoinedWhereSnellsLawSays()
    {
        // Near the equator the ball is almost flat. Leaving the road at an angle whose cosine is its cost is
        // cheapest.
        LandSource source{dryBall(), {structureThrough(Structure::Kind::Road, {{0, -80}, {0, 80}})}};
        source.structures[0].cost = 0.5;
        const PathResult path =
            PlanetNavigator(source, nullptr).findPath({directionAt({2, -20}), directionAt({-2, 20})});
        const double degrees = 0.5 * 40 + 2 * 2 * std::sqrt(1 - 0.5 * 0.5);
        QVERIFY2(std::abs(path.cost - 100 * glm::radians(degrees)) < 0.01, std::to_string(path.cost).c_str());
    }

    void aRoadIsTakenOnlyWhenItWins()
    {
        // Two roads that meet at the pole make a way twice as long as the equator's.
        const auto pathAt = [](double cost) {
            LandSource source{dryBall(),
                              {structureThrough(Structure::Kind::Road, {{0, 0}, {90, 0}}),
                               structureThrough(Structure::Kind::Road, {{0, 90}, {90, 0}})}};
            source.structures[0].cost = source.structures[1].cost = cost;
            return PlanetNavigator(source, nullptr).findPath({directionAt({0, 0}), directionAt({0, 90})});
        };
        QVERIFY(std::abs(pathAt(0.4).cost - 40 * std::numbers::pi) < 1e-3);
        QVERIFY(std::abs(pathAt(0.6).cost - 50 * std::numbers::pi) < 1e-3);
        QVERIFY(!pathAt(0.4).optimal && pathAt(1).optimal);
    }

    void aStructureThatIsInTheWayIsNamed()
    {
        const PlanetNavigator navigator(
            {dryBall(),
             {structureThrough(Structure::Kind::Building, {{0, 0}}),
              structureThrough(Structure::Kind::Wall, {{60, 0}, {60, 120}, {60, -120}, {60, 0}})},
             0.4},
            nullptr);
        QCOMPARE(navigator.findPath({directionAt({0, 90}), directionAt({0, 0})}).reason,
                 "the goal at latitude 0, longitude 0 is inside the building it");
        const PathResult walledIn = navigator.findPath({directionAt({0, 90}), directionAt({90, 0})});
        QVERIFY(walledIn.reason.starts_with("the goal is on another land mass: structures") &&
                walledIn.expanded == 0);
        QVERIFY(navigator.isObstructed(std::array{directionAt({0, -5}), directionAt({0, 5})}));
        QVERIFY(
            !navigator.isObstructed(navigator.findPath({directionAt({0, -5}), directionAt({0, 5})}).points));
    }

    void aWallHoldsOnAPlanetAsLargeAsTheEarth()
    {
        const SharedPlanet earth({icosphere(2, [](const glm::dvec3&) { return 6372000; }), 6371000});
        const PlanetNavigator navigator(
            {earth, {structureThrough(Structure::Kind::Wall, {{-20, 40}, {20, 40}, {3, 77}, {-20, 40}})}},
            nullptr);
        QVERIFY(navigator.findPath({directionAt({0, 39}), directionAt({0, 41})})
                    .reason.starts_with("the goal is on another land mass"));
    }

    void anUpdateGivesTheVeryPathsOfAFreshBuild()
    {
        QVERIFY(holdsForRandom(4, [](Random& random) {
            LandSource source{
                SharedPlanet(generatePlanet({random.next(), 5})), {}, 0.4 * random.between(0, 1)};
            auto updated = std::make_shared<PlanetNavigator>(source, nullptr);
            for (int edit = 0; edit < 8; ++edit) {
                RC_ASSERT(updated->prepare({}, nullptr));
                const int choice = random.between(0, 5);
                if (choice == 5)
                    source.planet =
                        SharedPlanet(sculpted(*source.planet, {.at = randomLand(*source.planet, random),
                                                               .radius = 6,
                                                               .amount = 4 * random.unit() - 2}));
                else if (choice == 4 && !source.structures.empty())
                    source.structures.erase(source.structures.begin());
                else
                    source.structures.push_back(randomStructure(static_cast<Structure::Kind>(choice % 4),
                                                                *source.planet, 10, random));
                updated = std::make_shared<PlanetNavigator>(source, updated.get());
                const PlanetNavigator fresh(source, nullptr);
                for (int query = 0; query < 150; ++query) {
                    const PathQuery ends{randomLand(*source.planet, random),
                                         randomLand(*source.planet, random)};
                    RC_ASSERT(updated->findPath(ends).points == fresh.findPath(ends).points);
                }
            }
        }));
    }

    void aDabUpdatesOnlyItsNeighbourhood()
    {
        QVERIFY(holdsForRandom(3, [](Random& random) {
            LandSource source{SharedPlanet(generatePlanet({random.next(), 5})), {}, 0.6 * random.unit()};
            LandTiles tiles = buildLandTiles(source, nullptr, nullptr);
            for (int dab = 0; dab < 6; ++dab) {
                source.planet =
                    SharedPlanet(sculpted(*source.planet, {.at = randomLand(*source.planet, random),
                                                           .radius = 8,
                                                           .amount = 16 * random.unit() - 12}));
                tiles = buildLandTiles(source, &tiles, nullptr);
                RC_ASSERT(tiles.madeAnew <= 9);
                const auto hashOf = [](const auto& tile) { return tile->waterHash; };
                RC_ASSERT(std::ranges::equal(tiles.tiles, buildLandTiles(source, nullptr, nullptr).tiles, {},
                                             hashOf, hashOf));
                const Planet fresh(source.planet->globe(), source.planet->seaLevel());
                const glm::dvec3 land = randomLand(fresh, random);
                RC_ASSERT(fresh.landMassCount() == source.planet->landMassCount());
                RC_ASSERT(fresh.landMassAt(fresh.groundAt(land)) ==
                          source.planet->landMassAt(source.planet->groundAt(land)));
            }
        }));
    }

    void aBuildingUpdatesOnlyItsNeighbourhood()
    {
        LandSource source{SharedPlanet(generatePlanet({})), {}, 0.4};
        source.structures = scatterBuildings(*source.planet, 500, 1);
        const PlanetNavigator before(source, nullptr);
        QCOMPARE(before.graph()->sweptCount(), before.graph()->nodes().size());
        source.structures.pop_back();
        const PlanetNavigator after(source, &before);
        QVERIFY(after.mesh()->tiles().madeAnew >= 1 && after.mesh()->tiles().madeAnew <= 4);
        QVERIFY(after.graph()->sweptCount() < after.graph()->nodes().size() / 10);
    }

    void aPlanetOfTheFirstFormatStillOpens()
    {
        const Project project =
            openPath(sourceFolder() / "tests/frozen/kinds", OpenScope::WholeProject).value().project;
        const Level& level = *project.findLevel("globe");
        QCOMPARE(planetIn(level)->globe().faceCount(), 320U);
        QCOMPARE(level.structures.size(), 4U);
        const PathQuery alongRoad{directionAt({7, 3}), directionAt({7, -10})};
        const double cost =
            PlanetNavigator({planetIn(level), level.structures}, nullptr).findPath(alongRoad).cost;
        QVERIFY(std::abs(cost - 25 * angleBetween(alongRoad.from, alongRoad.to)) < 1e-3);
    }

    void anAuditListsWhoIsStranded()
    {
        Level level;
        level.ground = planetGround(
            planetOf(4, [](const glm::dvec3& direction) { return std::abs(direction.y) - 0.5; }));
        level.spawns = {{.name = "player", .at = {60, 0, 0}},
                        {.name = "near", .at = {60, 90, 0}},
                        {.name = "far", .at = {-60, 0, 0}},
                        {.name = "wet", .at = {0, 0, 0}}};
        NavigatorCache navigators;
        const ProjectSettings settings;
        const AuditReport report =
            auditLevel(level, settings, settings.allAgents().front(), {50}, navigators).value();
        QCOMPARE(report.succeeded, 50U);
        QCOMPARE(report.stranded.size(), 2U);
        QCOMPARE(report.stranded[0].what, "far cannot reach the player");
        QCOMPARE(report.stranded[1].what,
                 "wet has no place to stand: latitude 0, longitude 0 is in the water");
    }
};

const bool hasPlanetStructuresSuite = addSuite<PlanetStructuresTest>("planet_structures");

} // namespace waywright

#include "planet_structures_test.moc"
