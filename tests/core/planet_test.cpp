#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/great_circle.h"
#include "core/worlds/planet/planet_audit.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/core/small_planets.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <numbers>
#include <set>

namespace waywright {
namespace {

using GlobeTriangles = std::vector<std::array<glm::dvec3, 3>>;

GlobeTriangles trianglesOf(const Globe& globe)
{
    GlobeTriangles triangles;
    for (Globe::Index edge = 0; edge < 3 * globe.faceCount(); edge += 3)
        triangles.push_back({globe.startOf(edge), globe.startOf(edge + 1), globe.startOf(edge + 2)});
    return triangles;
}

Globe ballOf(int splits, double radius = 1)
{
    return icosphere(splits, [radius](const glm::dvec3&) { return radius; });
}

PathResult pathOnPlanet(const SharedPlanet& planet, const glm::dvec2& from, const glm::dvec2& to,
                        double radius = 0)
{
    return PlanetNavigator({planet, {}, radius}, nullptr).findPath({directionAt(from), directionAt(to)});
}

double angleToArc(const glm::dvec3& point, const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 pole = glm::cross(from, to);
    if (glm::dot(glm::cross(from, point), pole) > 0 && glm::dot(glm::cross(point, to), pole) > 0)
        return std::abs(std::numbers::pi / 2 - angleBetween(pole, point));
    return std::min(angleBetween(point, from), angleBetween(point, to));
}

} // namespace

class PlanetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void orientationIsExact()
    {
        QVERIFY(holdsForRandom(2000, [](Random& random) {
            using Exact = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<512, 512>,
                                                        boost::multiprecision::et_off>;
            const glm::dvec3 a = randomDirection(random);
            const glm::dvec3 b = randomDirection(random);
            // On the circle but for rounding, and now and then exactly.
            const glm::dvec3 c = random.between(0, 5) == 0 ? -2.0 * a : glm::mix(a, b, random.unit());
            const auto whole = [](double value) { return Exact(std::ldexp(value, 120)); };
            Exact sum = 0;
            for (int i = 0; i < 3; ++i)
                sum += whole(a[i]) * (whole(b[(i + 1) % 3]) * whole(c[(i + 2) % 3]) -
                                      whole(b[(i + 2) % 3]) * whole(c[(i + 1) % 3]));
            RC_ASSERT(orientationOf(a, b, c) == sum.sign());
        }));
    }

    void anArcCrossesJustTheFacesInItsWay()
    {
        const Globe globe = ballOf(2);
        QVERIFY(holdsForRandom(600, [&](Random& random) {
            // Vertices and poles, so that arcs run through vertices and along edges.
            const auto anyPoint = [&] {
                const std::span<const glm::dvec3> vertices = globe.vertices();
                return std::array{randomDirection(random), pickFrom(vertices, random),
                                  glm::dvec3(0, 1, 0)}[random.between(0, 2)];
            };
            const glm::dvec3 from = anyPoint();
            const bool isOpposite = random.between(0, 4) == 0;
            const glm::dvec3 to = isOpposite ? -from : anyPoint();
            std::vector<EdgeCrossing> crossings;
            const Globe::Index first = faceUnder(globe, from);
            RC_ASSERT(globe.holds(first, from) &&
                      globe.holds(walkArc(globe, first, from, to, &crossings), to));
            double walked = 0;
            glm::dvec3 here = from;
            std::set<Globe::Index> left;
            for (const auto& [edge, share] : crossings) {
                const glm::dvec3 point =
                    glm::mix(globe.startOf(edge), globe.startOf(Globe::next(edge)), share);
                walked += angleBetween(std::exchange(here, point), point);
                RC_ASSERT(left.insert(edge / 3).second);
            }
            RC_ASSERT(std::abs(walked + angleBetween(here, to) - angleBetween(from, to)) < 1e-9);
            for (std::size_t i = 1; i < crossings.size(); ++i)
                RC_ASSERT(globe.twinOf(crossings[i - 1].edge) / 3 == crossings[i].edge / 3);
        }));
    }

    void aMeshThatIsNoPlanetIsRefusedWithItsPlace()
    {
        const auto errorAfter = [](const std::function<void(GlobeTriangles&)>& change) {
            GlobeTriangles triangles = trianglesOf(ballOf(1));
            change(triangles);
            return errorOf(Globe::fromTriangles(triangles));
        };
        QCOMPARE(errorAfter([](GlobeTriangles& all) { std::swap(all[3][0], all[3][1]); }), "no error");
        const std::string open = errorAfter([](GlobeTriangles& all) { all.pop_back(); });
        QVERIFY(open.starts_with("the mesh is open at ") && open.find("(latitude ") != std::string::npos);
        QVERIFY(errorAfter([](GlobeTriangles& all) {
                    all.push_back(all.front());
                }).starts_with("the mesh is not manifold at "));
        QVERIFY(errorAfter([](GlobeTriangles& all) {
                    std::ranges::copy(trianglesOf(ballOf(0, 2)), std::back_inserter(all));
                }).starts_with("the mesh has one surface over another at "));
        QVERIFY(errorAfter([](GlobeTriangles& all) {
                    const glm::dvec3 peak = all[0][0];
                    const glm::dvec3 leaning = 2.0 * glm::mix(peak, all[0][1], 1.5);
                    for (auto& corners : all)
                        std::ranges::replace(corners, peak, leaning);
                }).starts_with("the mesh has an overhang"));
    }

    void openGroundCostsItsGreatCircle()
    {
        const PlanetNavigator navigator({planetOf(2, [](const glm::dvec3&) { return 5; })}, nullptr);
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            const auto anyPoint = [&] {
                return random.between(0, 1) == 0
                           ? randomDirection(random)
                           : directionAt({45 * random.between(-2, 2), 45 * random.between(-4, 4)});
            };
            const glm::dvec3 from = anyPoint();
            const glm::dvec3 to = random.between(0, 3) == 0 ? -from : anyPoint();
            const PathResult path = navigator.findPath({from, to});
            RC_ASSERT(path.optimal && std::abs(path.cost - 100 * std::acos(std::clamp(glm::dot(from, to),
                                                                                      -1.0, 1.0))) < 1e-5);
        }));
    }

    void aRoundLakeCostsTwoTangentsAndAnArc()
    {
        constexpr double lake = 0.3;
        const auto planet = planetOf(6, [](const glm::dvec3& direction) {
            return angleBetween(direction, {0, 1, 0}) - lake;
        });
        for (const double radius : {0.0, 5.0}) {
            // Both ends lie 50 degrees from the pole, on opposite sides.
            const double shore = lake + radius / 100;
            const double away = glm::radians(50.0);
            const double expected =
                2 * std::acos(std::cos(away) / std::cos(shore)) +
                std::sin(shore) * (std::numbers::pi - 2 * std::acos(std::tan(shore) / std::tan(away)));
            QVERIFY(std::abs(pathOnPlanet(planet, {40, 10}, {40, -170}, radius).cost / (100 * expected) - 1) <
                    1e-3);
        }
    }

    void pathsAreAsShortAsAVisibilityGraph()
    {
        QVERIFY(holdsForRandom(25, [](Random& random) {
            const auto planet = randomSwamp(random, random.between(1, 2));
            const PlanetNavigator navigator({planet}, nullptr);
            std::vector<glm::dvec3> points(12);
            std::ranges::generate(points, [&] { return randomLand(*planet, random); });
            points.back() = -points.front();
            const std::vector<double> angles = anglesByVisibility(navigator.source(), points);
            for (std::size_t goal = 1; goal < points.size(); ++goal) {
                const PathResult path = navigator.findPath({points[0], points[goal]});
                RC_ASSERT(path.found == std::isfinite(angles[goal]));
                RC_ASSERT(path.found || path.expanded == 0);
                RC_ASSERT(!path.found || (std::abs(path.cost / 100 - angles[goal]) < 1e-4 &&
                                          !firstWetPoint(*planet, path.points)));
            }
        }));
    }

    void pathsKeepTheAgentsRadiusFromTheShore()
    {
        QVERIFY(holdsForRandom(12, [](Random& random) {
            const auto planet = randomSwamp(random, 2);
            const double radius = 0.5 + 5 * random.unit();
            const PlanetNavigator navigator({planet, {}, radius}, nullptr);
            std::vector<Planet::Flooded> shores;
            for (Globe::Index face = 0; face < planet->globe().faceCount(); ++face) {
                if (Planet::Flooded water = planet->waterIn(face); water.hasShore)
                    shores.push_back(std::move(water));
            }
            for (int query = 0; query < 10; ++query) {
                for (const glm::dvec3& point :
                     navigator.findPath({randomLand(*planet, random), randomLand(*planet, random)}).points) {
                    for (const Planet::Flooded& water : shores)
                        RC_ASSERT(100 * angleToArc(point, water.corners.back(), water.corners.front()) >=
                                  radius);
                }
            }
        }));
    }

    void aNeckThatIsTooThinSplitsTheLand()
    {
        // A cap at each pole, and a strip 12 wide between them.
        const auto planet = planetOf(5, [](const glm::dvec3& d) {
            return std::max(std::abs(d.y) - 0.7, d.x > 0 ? 0.06 - std::abs(d.z) : -1);
        });
        QCOMPARE(planet->landMassCount(), 1U);
        QVERIFY(pathOnPlanet(planet, {80, 0}, {-80, 0}, 4).found);
        QCOMPARE(pathOnPlanet(planet, {80, 0}, {-80, 0}, 7).reason, "the goal is on another land mass");
        QCOMPARE(pathOnPlanet(planet, {80, 0}, {0, 90}).reason,
                 "the goal at latitude 0, longitude 90 is in the water");
    }

    void aRayMeetsTheNearestFace()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            const std::uint64_t seed = random.next();
            const auto planet = planetOf(2, [&](const glm::dvec3& direction) {
                return 40 * Random(seed ^ keyOf(glm::round(direction * 1000.0))).unit() - 20;
            });
            for (int shot = 0; shot < 30; ++shot) {
                const glm::dvec3 origin =
                    planet->groundAt(randomDirection(random)).point * (1.01 + random.unit());
                const glm::dvec3 target =
                    shot == 0 ? glm::dvec3(0) : randomDirection(random) * 150.0 * random.unit();
                const Ray ray{origin, glm::normalize(target - origin)};
                double nearest = HUGE_VAL;
                for (const auto& [a, b, c] : trianglesOf(planet->globe())) {
                    const glm::dvec3 solved =
                        glm::inverse(glm::dmat3(b - a, c - a, -ray.direction)) * (origin - a);
                    if (std::min({solved.x, solved.y, solved.z, 1 - solved.x - solved.y}) >= 0)
                        nearest = std::min(nearest, solved.z);
                }
                const auto found = planet->distanceToGround(ray, 1000);
                RC_ASSERT(found.has_value() == std::isfinite(nearest));
                if (found)
                    RC_ASSERT(std::abs(*found - nearest) < 1e-6);
            }
        }));
    }

    void waterOfNoWidthStillPartsTheLand()
    {
        GlobeTriangles octahedron;
        CellBox{{0, 0, 0}, {2, 2, 2}}.forEachCell([&](const glm::ivec3& octant) {
            const glm::dvec3 far = glm::dvec3(2 * octant - 1) * glm::dvec3(100, 101, 100);
            octahedron.push_back({{{far.x, 0, 0}, {0, far.y, 0}, {0, 0, far.z}}});
        });
        const SharedPlanet halves({Globe::fromTriangles(octahedron).value(), 100});
        QCOMPARE(pathOnPlanet(halves, {20, 5}, {-20, 5}).reason, "the goal is on another land mass");
        QCOMPARE(planetOf(3, [](const glm::dvec3&) { return 0; })->landMassCount(), 0U);
        QVERIFY(holdsForRandom(40, [](Random& random) {
            const std::uint64_t seed = random.next();
            const double offset = std::array{0.0, 1e-4, -1e-4, 3e-4}[random.between(0, 3)];
            const auto steps = planetOf(random.between(1, 3), [&](const glm::dvec3& direction) {
                return Random(seed ^ keyOf(glm::round(direction * 1000.0))).between(-1, 1) + offset;
            });
            RC_ASSERT(auditPlanet(PlanetNavigator({steps}, nullptr), {300}).value().succeeded == 300U);
        }));
    }

    void auditFindsNoFailureAmongRivers()
    {
        const SharedPlanet planet(generatePlanet({}));
        QCOMPARE(planet->globe().faceCount(), 81920U);
        QVERIFY(planet->landMassCount() > 10);
        for (const double radius : {0.0, 0.4}) {
            const PlanetNavigator navigator({planet, scatterBuildings(*planet, 500, 1), radius}, nullptr);
            const AuditReport report = auditPlanet(navigator, {1000}).value();
            QCOMPARE(report.failures.empty() ? "" : report.failures[0].what, "");
            QCOMPARE(report.succeeded, 1000U);
        }
        // This way turns round a creek that comes to a needle's point.
        QVERIFY(!firstWetPoint(*planet,
                               pathOnPlanet(planet, {-14.312, -151.4522}, {-18.4191, -106.5552}).points));
        QVERIFY(firstWetPoint(*planet,
                              std::array{directionAt({0, 0}), directionAt({0, 170}), directionAt({0, -20})})
                    .has_value());
    }
};

const bool hasPlanetSuite = addSuite<PlanetTest>("planet");

} // namespace waywright

#include "planet_test.moc"
