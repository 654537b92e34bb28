#include "core/base/text.h"
#include "core/exchange/moving_ai.h"
#include "core/exchange/opening.h"
#include "core/navigation/navmesh/mesh_sampler.h"
#include "core/navigation/navmesh/path_inspector.h"
#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/search/trace_cursor.h"
#include "core/worlds/kind/audit.h"
#include "core/worlds/worlds.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fstream>

namespace waywright {
namespace {

constexpr SearchSettings anyAngle{Algorithm::AnyAngle};
constexpr SearchSettings funnel{Algorithm::Funnel};

Agent randomStrider(Random& random, double radius)
{
    return {.radius = radius,
            .height = random.between(2, 5) / 2.0,
            .stepUp = 1.0 * random.between(0, 3),
            .drop = 1.0 * random.between(0, 4)};
}

std::vector<NavLink> randomLinks(Random& random, const std::vector<glm::dvec3>& places, int count)
{
    std::vector<NavLink> links;
    for (int i = 0; i < count && !places.empty(); ++i)
        links.push_back({"link", static_cast<NavLink::Kind>(random.between(0, 2)), pickFrom(places, random),
                         pickFrom(places, random), random.between(0, 1) == 1});
    return links;
}

/// Dijkstra's algorithm over the middle and the corners of every cell. The voxels alone say which see each
/// other.
std::vector<double> lengthsByBruteForce(const NavSource& source, std::vector<glm::dvec3> points,
                                        std::size_t start)
{
    const double reach = 0.5 - std::max(source.agent.radius, 0.004);
    for (std::size_t i = 0, count = points.size(); i < count; ++i) {
        for (const glm::dvec3& corner : {glm::dvec3(-1, 0, -1), {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}) {
            // A round body passes a corner on an octagon.
            const double bevel = (2 - std::sqrt(2)) * source.agent.radius;
            points.push_back(points[i] + corner * glm::dvec3(reach + bevel, 0, reach));
            if (bevel > 0)
                points.push_back(points[i] + corner * glm::dvec3(reach, 0, reach + bevel));
        }
    }
    PathInspector inspector(source);
    std::vector<double> lengths(points.size(), std::numeric_limits<double>::infinity());
    std::vector<std::size_t> open(points.size());
    std::iota(open.begin(), open.end(), 0);
    for (lengths[start] = 0; !open.empty();) {
        const std::size_t from =
            *std::ranges::min_element(open, {}, [&](std::size_t i) { return lengths[i]; });
        std::erase(open, from);
        for (const std::size_t to : open) {
            const double walked = lengths[from] + glm::length(flattened(points[to] - points[from]));
            if (walked < lengths[to] - 1e-9 && !inspector.faultIn({.points = {points[from], points[to]}}))
                lengths[to] = walked;
            for (const NavLink& link : source.links) {
                if ((link.from == points[from] && link.to == points[to]) ||
                    (link.isTwoWay && link.to == points[from] && link.from == points[to]))
                    lengths[to] =
                        std::min(lengths[to], lengths[from] + lengthAlong(link.kind, link.from, link.to));
            }
        }
    }
    return lengths;
}

PathResult meshPathOn(const std::vector<std::string>& layers, const PathQuery& query,
                      const std::vector<NavLink>& links = {})
{
    return VoxelNavigator({voxelsFrom(layers), testMaterials(), {.radius = 0}, {}, {}, {}, links}, nullptr)
        .findPath(query);
}

std::string faultOn(const std::vector<std::string>& layers, const std::vector<glm::dvec3>& points,
                    double radius = 0)
{
    const NavSource source{
        voxelsFrom(layers), testMaterials(), {.radius = radius}, {}, {{{{0.5, 1.5, 2.5}}, "crate"}}};
    return PathInspector(source).faultIn({.points = points}).value_or("none");
}

} // namespace

class MeshSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyAngleIsAsShortAsAVisibilityGraphOnStoreys()
    {
        QVERIFY(holdsForRandom(24, [](Random& random) {
            NavSource source{randomStoreys(random, 7, false),
                             testMaterials(),
                             {.radius = 0.25 * random.between(0, 1), .drop = 1},
                             {static_cast<MeshSettings::Fill>(random.between(0, 1))}};
            if (source.agent.radius > 0)
                source.settings.fill = MeshSettings::Fill::Triangles;
            const std::vector<glm::dvec3> middles = cellMiddlesOf(source);
            source.links = randomLinks(random, middles, random.between(0, 1) * 3);
            const VoxelNavigator navigator(source, nullptr);
            const glm::dvec3& start = pickFrom(middles, random);
            const std::vector<double> lengths = lengthsByBruteForce(source, middles, &start - middles.data());
            for (std::size_t goal = 0; goal < middles.size(); ++goal) {
                const PathResult path = navigator.findPath({start, middles[goal], anyAngle});
                RC_ASSERT(path.found == std::isfinite(lengths[goal]));
                // A point's corners stand a little way in from the walls, and it may graze them by a hair.
                const double graze = source.agent.radius == 0 ? 3e-3 : 0.02;
                const double slack = source.agent.radius == 0 ? 0.12 : 0.005;
                if (!path.found)
                    continue;
                RC_ASSERT(path.optimal);
                RC_ASSERT(path.cost < lengths[goal] + graze);
                RC_ASSERT(path.cost > lengths[goal] - slack);
            }
        }));
    }

    void gridAndMeshReachTheSameCells()
    {
        QVERIFY(holdsForRandom(150, [](Random& random) {
            const NavSource source{
                randomStoreys(random, 12, true), testMaterials(),
                randomStrider(random, std::array{0.0, 0.4, 0.49, 0.5}[random.between(0, 3)])};
            const VoxelNavigator navigator(source, nullptr);
            const std::vector<glm::dvec3> middles = cellMiddlesOf(source);
            for (int i = 0; i < 40; ++i) {
                const glm::dvec3& from = pickFrom(middles, random);
                const glm::dvec3& to = pickFrom(middles, random);
                const PathResult onGrid = navigator.findPath({from, to});
                for (const SearchSettings& settings : {anyAngle, funnel}) {
                    const PathResult path = navigator.findPath({from, to, settings});
                    RC_ASSERT(path.found == onGrid.found && (path.found || path.expanded == 0));
                    RC_ASSERT(!path.optimal || path.cost <= onGrid.cost + 1e-6);
                }
            }
        }));
    }

    void everyPathHoldsAgainstTheVoxels()
    {
        QVERIFY(holdsForRandom(300, [](Random& random) {
            constexpr int side = 16;
            const double radius = std::array{0.0, 0.0, 0.1, 0.4, 0.5, 0.7, 1.0, 1.3}[random.between(0, 7)];
            NavSource source{randomStoreys(random, side, random.between(0, 1) == 1),
                             testMaterials(),
                             random.between(0, 1) == 0 ? Agent{.radius = radius}
                                                       : randomStrider(random, radius),
                             {static_cast<MeshSettings::Fill>(random.between(0, 1)),
                              random.between(0, 2) == 0 ? 1.5 * random.unit() : 0},
                             randomObstacles(random, side, random.between(0, 1) * 8)};
            source.links = randomLinks(random, cellMiddlesOf(source), random.between(0, 1) * 3);
            const VoxelNavigator navigator(source, nullptr);
            const MeshSampler sampler({navigator.mesh(), navigator.mesh()->regionsReachedFrom({})});
            PathInspector inspector(source);
            for (int i = 0; i < 25 && !sampler.empty(); ++i) {
                const MeshPlace from = sampler.anywhere(random);
                const MeshPlace to = sampler.inRegionOf(from, random);
                const PathResult shortest = navigator.findPath({from.point, to.point, anyAngle});
                const PathResult pulled = navigator.findPath({from.point, to.point, funnel});

                RC_ASSERT(shortest.found && pulled.found);
                RC_ASSERT(inspector.faultIn(shortest).value_or("") == "");
                RC_ASSERT(inspector.faultIn(pulled).value_or("") == "");
                RC_ASSERT(!shortest.isOnCheapestGround || shortest.cost <= pulled.cost + 0.01);
            }
        }));
    }

    void theInspectorFindsEachKindOfFault()
    {
        QCOMPARE(faultOn({"111"}, {{0.5, 1, 0.5}, {2.5, 1, 0.5}}, 0.5), "none");
        QCOMPARE(faultOn({"1.1"}, {{0.5, 1, 0.5}, {2.5, 1, 0.5}}).substr(0, 31),
                 "the path leaves the ground at 1");
        QVERIFY(faultOn({"1./.1"}, {{0.5, 1, 0.5}, {1.5, 1, 1.5}}).starts_with("the path leaves the ground"));
        QVERIFY(faultOn({"11", ".1", ".1"}, {{0.5, 1, 0.5}, {1.5, 3, 0.5}})
                    .starts_with("the path leaves the ground"));
        QVERIFY(faultOn({"11", "..", "..", "11"}, {{0.5, 1, 0.5}, {1.5, 4, 0.5}})
                    .starts_with("the path is not at the height"));
        QVERIFY(faultOn({"111"}, {{0.5, 1, 0.5}, {2.5, 1, 0.7}}, 0.4)
                    .starts_with("the path comes within the agent's radius"));
        QVERIFY(faultOn({"1/1/1/1"}, {{0.5, 1, 0.5}, {0.5, 1, 3.5}})
                    .starts_with("the path runs into the prop crate"));
    }

    void funnelGoesRoundMudAndAnyAngleSaysThatItMayNotBeCheapest()
    {
        const std::vector<std::string> mud{"11211/11211/11111"};
        const PathResult straight = meshPathOn(mud, {{0.5, 1, 1.5}, {4.5, 1, 1.5}, anyAngle});
        QCOMPARE(straight.cost, 6.0);
        QVERIFY(!straight.optimal);
        const PathResult round = meshPathOn(mud, {{0.5, 1, 1.5}, {4.5, 1, 1.5}, funnel});
        QVERIFY(std::abs(round.cost - (1 + 2 * std::hypot(1.5, 0.5))) < 1e-6);
    }

    void funnelBendsOntoARoadAsLightDoes()
    {
        // At half the cost, the way meets the road 30 degrees from square, and runs along its near side.
        const std::string grass(40, '1');
        const PathResult path =
            meshPathOn({std::string(40, '3') + "/" + grass + "/" + grass + "/" + grass + "/" + grass},
                       {{2, 1, 4}, {38, 1, 4}, funnel});
        const double best = 36 * 0.5 + 2 * 3 * std::cos(glm::radians(30.0));
        QVERIFY2(path.cost > best - 1e-6 && path.cost < best * 1.02, formatNumber(path.cost).c_str());
    }

    void aTeleportBehindTheStartIsTaken()
    {
        const std::vector<std::string> hall{std::string(200, '1')};
        const std::vector<NavLink> links{
            {"pad", NavLink::Kind::Teleport, {0.5, 1, 0.5}, {199.5, 1, 0.5}, false}};
        for (const SearchSettings& settings : {anyAngle, funnel}) {
            const PathResult path = meshPathOn(hall, {{70.5, 1, 0.5}, {190.5, 1, 0.5}, settings}, links);
            QCOMPARE(path.cost, 79.0);
            QVERIFY((path.crossings == std::vector<Crossing>{{2, NavLink::Kind::Teleport}}));
            QCOMPARE(meshPathOn(hall, {{190.5, 1, 0.5}, {70.5, 1, 0.5}, settings}, links).cost, 120.0);
        }
        QCOMPARE(meshPathOn(hall, {{70.5, 1, 0.5}, {190.5, 1, 0.5}}, links).cost, 79.0);
        QVERIFY(meshPathOn(hall, {{100.5, 1, 0.5}, {110.5, 1, 0.5}}, links).optimal);
    }

    void aPathOverALedgeIsNotPromisedToBeShortest()
    {
        const PathResult path =
            meshPathOn({"1111/1111", "11../11..", "11../11.."}, {{0.5, 3, 0.5}, {3.5, 1, 1.5}, anyAngle});
        QVERIFY(path.found && !path.optimal);
        QCOMPARE(path.crossings.size(), 1U);
    }

    void aPointNearAWallIsMovedOntoTheMesh()
    {
        const VoxelNavigator navigator({voxelsFrom({"1111", "...4", "...4"}), testMaterials(), {}}, nullptr);
        const PathResult path = navigator.findPath({{0.71, 5, 0.5234}, {2.9, 1, 0.5}, anyAngle});
        QVERIFY((path.points == std::vector<glm::dvec3>{{0.71, 1, 0.5234}, {2.6, 1, 0.5}}));
        QVERIFY(navigator.findPath({{0.5, 1, 0.5}, {3.1, 1, 0.5}, anyAngle})
                    .reason.starts_with("the goal 3.1, 1, 0.5 is inside"));
    }

    void aTraceIsTheSameSearchInOrderOfF()
    {
        QVERIFY(holdsForRandom(60, [](Random& random) {
            const NavSource source{randomStoreys(random, 14, true), testMaterials(), {}};
            const VoxelNavigator navigator(source, nullptr);
            const MeshSampler sampler({navigator.mesh(), navigator.mesh()->regionsReachedFrom({})});
            const MeshPlace from = sampler.anywhere(random);
            PathQuery query{from.point, sampler.inRegionOf(from, random).point,
                            random.between(0, 1) == 0 ? anyAngle : funnel};
            const PathResult plain = navigator.findPath(query);
            const auto trace = std::make_shared<Trace>();
            query.trace = trace.get();
            RC_ASSERT(navigator.findPath(query).points == plain.points &&
                      trace->stepCount() == plain.expanded && trace->found);
            TraceCursor cursor(trace);
            for (std::size_t step = 1; step <= trace->stepCount(); ++step) {
                const double lowest = trace->rankOf(cursor.stateOf(cursor.openList().front())).f;
                cursor.seek(step);
                RC_ASSERT(trace->rankOf(cursor.stateOf(cursor.current())).f < lowest + 1e-9);
            }
        }));
    }

    void anyAngleGivesThePublishedLengths_data()
    {
        QTest::addColumn<QString>("map");
        for (const char* map : {"arena", "den520d", "brc202d", "AR0011SR", "Aurora", "Berlin_0_1024",
                                "maze512-8-0", "random512-10-0"})
            QTest::newRow(map) << QString(map);
    }

    void anyAngleGivesThePublishedLengths()
    {
        QFETCH(QString, map);
        const Path stem = referenceData() / "grid" / map.toStdString();
        std::ifstream table(textOf(stem) + ".anyangle.tsv");
        if (!table)
            QSKIP("The reference data is missing.");
        const Level level = importMovingAiMap(textOf(stem) + ".map").value();
        const auto navigator = NavigatorCache().navigatorFor(level, {.radius = 0});
        table.ignore(100, '\n');
        int count = 0;
        glm::dvec3 from(1);
        glm::dvec3 to(1);
        for (double length = 0; table >> from.x >> from.z >> to.x >> to.z >> length; ++count) {
            const PathResult path = navigator->findPath({footOf(from), footOf(to), anyAngle});
            QVERIFY2(path.optimal && std::abs(path.cost - length) < 1e-6, formatPoint(from).c_str());
        }
        QVERIFY(count >= 160);
    }

    void auditFindsNoFailure_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<unsigned>("queries");
        QTest::newRow("castle") << QString::fromStdString(textOf(castleFolder())) << 10000U;
        // Paths over the dungeon's fine voxels take far longer to inspect.
        for (const auto& [file, queries] : {std::pair{"vox/monu9.vox", 10000U}, {"mesh/dungeon.obj", 500U}})
            QTest::newRow(file) << QString::fromStdString(textOf(referenceData() / file)) << queries;
    }

    void auditFindsNoFailure()
    {
        QFETCH(QString, path);
        QFETCH(unsigned, queries);
        if (!std::filesystem::exists(pathOf(path.toStdString())))
            QSKIP("The reference data is missing.");
        const Opened opened = openPath(pathOf(path.toStdString()), OpenScope::WhatIsNeeded).value();
        const Level& level = *opened.project.findLevel(opened.level);
        const ProjectSettings& settings = opened.project.settings;
        NavigatorCache navigators;
        const AuditReport report =
            auditLevel(level, settings, settings.findAgent(level.agent).value(), {queries}, navigators)
                .value();
        QCOMPARE(report.succeeded, queries);
        QVERIFY(report.stranded.empty());
    }

    void auditNamesWhatCannotBeReached()
    {
        const Project project = lawnWith("initial: idle\nstates: {idle: {}}", [](Level& level) {
            VoxelEdit edit(level.voxels);
            edit.fill(CellBox{{15, 1, 0}, {16, 9, 999}}.intersected(level.voxels.bounds().grown(9)), 1);
            level.voxels = std::move(edit).finish();
            level.routes.push_back({.name = "round", .waypoints = {{{5, 1, 5}}, {{25, 1, 5}}}});
            level.spawns.front().route = "round";
        });
        NavigatorCache navigators;
        const Level& level = *project.levels.begin()->second;
        const AuditReport report = auditLevel(level, project.settings, {}, {10}, navigators).value();
        QCOMPARE(report.stranded.size(), 2U);
        QVERIFY(report.stranded[0].what.ends_with(" cannot reach the player"));
        QVERIFY(report.stranded[1].what.ends_with(" cannot reach waypoint 2 of the route round"));
        QVERIFY(navigators.navigatorFor(level, {})
                    ->findPath({{15.5, 20, 5}, {15.5, 20, 8}, anyAngle})
                    .reason.ends_with("no spawn or seed leads there"));
    }
};

const bool hasMeshSearchSuite = addSuite<MeshSearchTest>("mesh_search");

} // namespace waywright

#include "mesh_search_test.moc"
