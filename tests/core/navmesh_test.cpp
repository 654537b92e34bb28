#include "core/geometry/triangulation.h"
#include "core/navigation/navmesh/mesh_paths.h"
#include "core/navigation/navmesh/mesh_sampler.h"
#include "core/navigation/navmesh/tiled_mesh.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"

#include <map>
#include <numbers>
#include <set>

namespace waywright {
namespace {

double areaOf(const NavMesh& mesh)
{
    std::int64_t doubled = 0;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        const auto edges = mesh.edgesOf(polygon);
        for (std::size_t i = 2; i < edges.size(); ++i)
            doubled += turnOf(edges[0].from, edges[i - 1].from, edges[i].from);
    }
    return static_cast<double>(doubled) / 2 / latticeUnit / latticeUnit;
}

void assertWellFormed(const NavMesh& mesh)
{
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        const auto edges = mesh.edgesOf(polygon);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const NavMesh::Edge& next = edges[(i + 1) % edges.size()];
            RC_ASSERT(edges[i].from != next.from);
            RC_ASSERT(turnOf(edges[i].from, next.from, edges[(i + 2) % edges.size()].from) >= 0);
            if (edges[i].twin == noEdge)
                continue;
            const NavMesh::Edge& twin = mesh.edges()[edges[i].twin];
            RC_ASSERT(twin.from == next.from && mesh.polygonAcross(twin) == polygon &&
                      &mesh.edges()[twin.twin] == &edges[i]);
        }
    }
}

std::shared_ptr<const NavMesh> meshOn(const VoxelMap& voxels, const Agent& agent,
                                      const MeshSettings& settings = {})
{
    return NavMesh::build({voxels, testMaterials(), agent, settings});
}

/// Ten floors of 6 by 6, with a spiral stair round the corner at x = 1, z = 1 in a well through them.
VoxelMap tenStoreys()
{
    VoxelEdit edit;
    for (int storey = 0; storey < 10; ++storey)
        edit.fill({{0, 4 * storey, -6}, {6, 4 * storey + 1, 0}}, 1);
    for (int step = 0; step < 37; ++step)
        edit.set({(step + 1) / 2 % 2, step, step / 2 % 2}, 1);
    return std::move(edit).finish();
}

} // namespace

class NavmeshTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void triangulationHoldsEverySegmentAndTilesItsFrame()
    {
        QVERIFY(holdsForRandom(400, [](Random& random) {
            // So few places that points often coincide, line up and lie on one circle.
            const int step = std::array{1, 7, 1000}[random.between(0, 2)];
            const auto point = [&] {
                return LatticePoint{random.between(0, 6), random.between(0, 6)} * step;
            };
            std::vector<Triangulation::Segment> segments(random.between(1, 14));
            for (auto& segment : segments)
                segment = {point(), point()};
            Triangulation mesh;
            mesh.build(segments);
            std::int64_t area = 0;
            double held = 0;
            for (int edge = 0; edge < mesh.edgeCount(); ++edge) {
                const LatticePoint& end = mesh.startOf(Triangulation::next(edge));
                const std::int64_t turn =
                    turnOf(mesh.startOf(edge), end, mesh.startOf(Triangulation::previous(edge)));
                RC_ASSERT(turn > 0);
                area += edge % 3 == 0 ? turn : 0;
                if (mesh.twinOf(edge) == Triangulation::none)
                    area -= turnOf({0, 0}, mesh.startOf(edge), end);
                else
                    RC_ASSERT(mesh.twinOf(mesh.twinOf(edge)) == edge &&
                              mesh.startOf(mesh.twinOf(edge)) == end);
                held += mesh.segmentOf(edge) == 0 ? glm::length(glm::dvec2(end - mesh.startOf(edge))) : 0;
            }
            RC_ASSERT(area == 0);
            const double length = glm::length(glm::dvec2(segments[0].to - segments[0].from));
            RC_ASSERT(held > length - 1e-6 && (step < 1000 || held < length + 10));
        }));
    }

    void bothFillsCoverTheSameGroundWithConvexPolygons()
    {
        QVERIFY(holdsForRandom(250, [](Random& random) {
            NavSource source = randomMeshSource(random, 14);
            source.settings.fill = MeshSettings::Fill::Triangles;
            const auto triangles = NavMesh::build(source);
            source.settings.fill = MeshSettings::Fill::Rectangles;
            const auto rectangles = NavMesh::build(source);
            assertWellFormed(*triangles);
            assertWellFormed(*rectangles);
            // Round a small body, rectangles keep the square corners that triangles cut off.
            const double gain = areaOf(*triangles) - areaOf(*rectangles);
            const double bevels = source.agent.radius <= 0.5
                                      ? 0.18 * std::pow(source.agent.radius, 2) *
                                            static_cast<double>(triangles->polygons().size())
                                      : 0;
            const double rounding = source.obstacles.empty() && source.agent.radius <= 0.5 ? 1e-9 : 0.05;
            RC_ASSERT(gain > -rounding && gain < bevels + rounding);
            source.settings.tolerance = 2 * random.unit();
            const auto simplified = NavMesh::build(source);
            assertWellFormed(*simplified);
            RC_ASSERT(areaOf(*simplified) <= areaOf(*rectangles) + 0.05);
        }));
    }

    void everyCellHasOnePlaceOnOneSurface()
    {
        QVERIFY(holdsForRandom(120, [](Random& random) {
            const NavSource source{
                randomStoreys(random, 14, true), testMaterials(), {.radius = 0.25 * random.between(0, 2)}};
            const auto mesh = NavMesh::build(source);
            std::set<std::tuple<int, int, std::uint32_t>> addresses;
            mesh->forEachCell([&](const glm::ivec3& cell, PolygonId polygon) {
                const std::uint32_t surface = mesh->polygons()[polygon].surface;
                RC_ASSERT(addresses.emplace(cell.x, cell.z, surface).second);
                RC_ASSERT(mesh->placeOn(surface, cell.x + 0.5, cell.z + 0.5).value().point == footOf(cell));
                RC_ASSERT(mesh->polygons()[mesh->place(footOf(cell)).value().polygon].surface == surface);
            });
            RC_ASSERT(addresses.size() == cellMiddlesOf(source).size());
        }));
    }

    void rebuildingAfterEditsGivesTheFreshMesh()
    {
        QVERIFY(holdsForRandom(50, [](Random& random) {
            constexpr int side = 16;
            NavSource source = randomMeshSource(random, side);
            auto mesh = NavMesh::build(source);
            for (int edit = 0; edit < 8; ++edit) {
                const int kind = random.between(0, 4);
                if (kind == 0 && !source.obstacles.empty())
                    pickFrom(source.obstacles, random) = randomObstacles(random, side, 1).front();
                else if (kind == 1)
                    source.areas = {
                        {storeysOfSide(4).moved({random.between(-6, 6), 0, random.between(-6, 6)}), 2}};
                else
                    source.voxels = withRandomEdit(source.voxels, random, side, true);
                mesh = NavMesh::build(source, mesh.get());
                const auto fresh = NavMesh::build(source);
                RC_ASSERT(std::ranges::equal(mesh->edges(), fresh->edges(), [](const auto& a, const auto& b) {
                    return a.from == b.from && a.twin == b.twin && a.corner == b.corner &&
                           a.firstGoal == b.firstGoal && a.goalCount == b.goalCount;
                }));
                RC_ASSERT(
                    std::ranges::equal(mesh->polygons(), fresh->polygons(), [](const auto& a, const auto& b) {
                        return a.region == b.region && a.surface == b.surface;
                    }));
                const MeshSampler sampler({fresh, fresh->regionsReachedFrom({})});
                for (int i = 0; i < 6 && !sampler.empty(); ++i) {
                    const PathQuery query{sampler.anywhere(random).point,
                                          sampler.anywhere(random).point,
                                          {i % 2 == 0 ? Algorithm::AnyAngle : Algorithm::Funnel}};
                    RC_ASSERT(findMeshPath(*mesh, query).cost == findMeshPath(*fresh, query).cost);
                }
            }
        }));
    }

    void anEditRebuildsOnlyTheTilesThatItReaches()
    {
        VoxelEdit lawn;
        lawn.fill({{0, 0, 0}, {256, 1, 256}}, 1);
        const auto before = meshOn(std::move(lawn).finish(), {});
        const auto tilesRebuiltFor = [&](const NavSource& source) {
            const auto after = NavMesh::build(source, before.get());
            return std::ranges::count_if(after->tiles().entries(), [&](const TiledMesh::Entry& entry) {
                return entry.tile != before->tiles().find(entry.coord)->tile;
            });
        };
        const auto withVoxel = [&](const glm::ivec3& cell) {
            NavSource source = before->source();
            VoxelEdit edit(source.voxels);
            edit.set(cell, 4);
            source.voxels = std::move(edit).finish();
            return source;
        };
        QCOMPARE(tilesRebuiltFor(withVoxel({100, 1, 100})), 1);
        QCOMPARE(tilesRebuiltFor(withVoxel({127, 1, 128})), 4);
        NavSource furnished = before->source();
        furnished.obstacles = {{{{30, 1.5, 30}}, "crate"}};
        QCOMPARE(tilesRebuiltFor(furnished), 1);
    }

    void tenStoreysAreTenSurfacesAndOneRegion()
    {
        const auto mesh = meshOn(tenStoreys(), {});
        QCOMPARE(mesh->regionCount(), 1U);
        QCOMPARE(mesh->surfaceCount(), 10U);
        // Round the axis nine times, between a circle of radius 0.4 and the octagon that holds it.
        const PathResult path = findMeshPath(*mesh, {{0.6, 1, 0.9}, {0.6, 37, 0.9}, {Algorithm::AnyAngle}});
        QVERIFY(path.cost > 9 * 0.8 * std::numbers::pi && path.cost < 9 * 0.8 * 8 * (std::sqrt(2) - 1));
        // A point turns on the axis itself.
        const PathResult onAxis = findMeshPath(*meshOn(tenStoreys(), {.radius = 0}),
                                               {{0.5, 1, 0.5}, {0.5, 37, 0.5}, {Algorithm::AnyAngle}});
        QVERIFY(std::abs(onAxis.cost - std::sqrt(2)) < 1e-9);
    }

    void edgesAreHeldBackByTheRadius()
    {
        VoxelEdit edit;
        edit.fill({{1, 0, 1}, {21, 1, 21}}, 1);
        edit.fill({{10, 1, 10}, {12, 5, 12}}, 4);
        const VoxelMap voxels = std::move(edit).finish();
        for (const double radius : {0.0, 0.3, 0.75, 1.25, 2.2}) {
            // The pillar's corners grow into quarter circles, and the mesh keeps just outside those.
            const double exact =
                std::pow(20 - 2 * radius, 2) - (4 + 8 * radius + std::numbers::pi * radius * radius);
            const double lost = exact - areaOf(*meshOn(voxels, {.radius = radius}));
            QVERIFY2(lost > -1e-9 &&
                         lost < (radius <= 0.5 ? 0.18 : 0.05) * radius * radius + 0.02 * radius + 1e-9,
                     std::to_string(lost).c_str());
        }
    }

    void aToleranceStraightensAStaircaseWall()
    {
        VoxelEdit edit;
        for (int z = 1; z < 30; ++z)
            edit.fill({{1, 0, z}, {z + 3, 1, z + 1}}, 1);
        const VoxelMap voxels = std::move(edit).finish();
        const auto exact = meshOn(voxels, {});
        const auto simplified = meshOn(voxels, {}, {.tolerance = 0.75});
        QVERIFY(exact->polygons().size() > 25);
        QVERIFY(simplified->polygons().size() <= 3);
        QVERIFY(areaOf(*simplified) < areaOf(*exact) && areaOf(*simplified) > areaOf(*exact) - 16);
    }

    void seedsKeepWhatTheyReachAndDropsLeadOneWay()
    {
        // The yard, a terrace two up, and a roof that is too high to leave.
        const auto mesh = meshOn(voxelsFrom({"111", ".11", ".11", "..1", "..1", "..1", "..1"}), {});
        const auto keptFrom = [&](const std::vector<glm::dvec3>& seeds) {
            return std::ranges::count(mesh->regionsReachedFrom(seeds), true);
        };
        QCOMPARE(mesh->regionCount(), 3U);
        QCOMPARE(keptFrom({}), 3);
        QCOMPARE(keptFrom({{0.5, 9, 0.5}}), 1);
        QCOMPARE(keptFrom({{1.5, 9, 0.5}}), 2);
        const PathResult up = findMeshPath(*mesh, {{0.5, 9, 0.5}, {1.5, 9, 0.5}, {Algorithm::AnyAngle}});
        QCOMPARE(up.reason, "no way leads from the start's region to the goal's, though one leads back");
        QCOMPARE(up.expanded, 0U);
    }

    void aBeamBetweenTwoWallsLeavesTheGateUnderItOpen()
    {
        NavSource source{voxelsFrom({"1111111/1111111/1111111", "111.111/......./.......",
                                     ".11.11./......./.......", "..1.1../......./......."}),
                         testMaterials(),
                         {},
                         {},
                         {{{{3.5, 4.5, 0.5}, {1.5, 0.25, 0.25}}, "beam"}}};
        const auto mesh = NavMesh::build(source);
        QCOMPARE(findMeshPath(*mesh, {{3.5, 1, 2.5}, {3.5, 1, 0.5}, {Algorithm::AnyAngle}}).cost, 2.0);
        QCOMPARE(errorOf(mesh->place({2.5, 4, 0.5})), "2.5, 4, 0.5 is taken up by the prop beam");
    }
};

const bool hasNavmeshSuite = addSuite<NavmeshTest>("navmesh");

} // namespace waywright

#include "navmesh_test.moc"
