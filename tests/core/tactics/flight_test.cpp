#include "core/exchange/voxel_benchmark.h"
#include "core/navigation/flight/flight_paths.h"
#include "core/search/trace.h"
#include "core/worlds/voxel/voxel_navigation.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <queue>

namespace waywright {
namespace {

constexpr SearchSettings overOctants{.algorithm = Algorithm::Octree};

glm::ivec3 randomCellIn(const CellBox& box, Random& random)
{
    return {random.between(box.min.x, box.max.x - 1), random.between(box.min.y, box.max.y - 1),
            random.between(box.min.z, box.max.z - 1)};
}

/// Blocks in a box that lies across the corner of eight chunks.
NavSource randomSky(Random& random, int side)
{
    const CellBox box{glm::ivec3(-side / 2), glm::ivec3(side / 2)};
    VoxelEdit edit;
    for (int count = random.between(0, 6 * side); count > 0; --count) {
        const glm::ivec3 corner = randomCellIn(box, random);
        edit.fill({corner, corner + randomCellIn({glm::ivec3(1), glm::ivec3(side / 3)}, random)}, 1);
    }
    return {.voxels = std::move(edit).finish(),
            .materials = testMaterials(),
            .agent = flyerAgent(),
            .airspace = box};
}

/// By Dijkstra's algorithm over 26 neighbours, with no cutting of corners.
double lengthAmongCells(const NavSource& sky, const glm::ivec3& from, const glm::ivec3& to)
{
    using Key = std::array<int, 3>;
    std::priority_queue<std::pair<double, Key>, std::vector<std::pair<double, Key>>, std::greater<>> open;
    std::set<Key> closed;
    for (open.emplace(0, Key{from.x, from.y, from.z}); !open.empty();) {
        const double cost = open.top().first;
        const Key key = open.top().second;
        const glm::ivec3 cell(key[0], key[1], key[2]);
        open.pop();
        if (cell == to)
            return cost;
        if (!closed.insert(key).second)
            continue;
        CellBox{cell - 1, cell + 2}.forEachCell([&](const glm::ivec3& next) {
            bool isFree = sky.airspace->contains(next) && !closed.contains({next.x, next.y, next.z});
            CellBox::spanning(cell, next).forEachCell([&](const glm::ivec3& each) {
                isFree = isFree && sky.voxels.at(each) == 0;
            });
            if (isFree)
                open.emplace(cost + glm::length(glm::dvec3(next - cell)), Key{next.x, next.y, next.z});
        });
    }
    return HUGE_VAL;
}

/// Tests the voxels in the body's box, and points of it against the obstacles, every 1/16 along the path.
bool touchesAnything(const std::vector<glm::dvec3>& points, const NavSource& sky)
{
    constexpr double rounding = 1e-5;
    const glm::dvec3 half(sky.agent.radius, sky.agent.height / 2, sky.agent.radius);
    bool touches = false;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        const int steps = 1 + static_cast<int>(16 * glm::distance(points[leg - 1], points[leg]));
        for (int step = 0; step <= steps; ++step) {
            const glm::dvec3 middle =
                glm::mix(points[leg - 1], points[leg], 1.0 * step / steps) + glm::dvec3(0, half.y, 0);
            const glm::dvec3 reach = glm::max(half - rounding, 0.0);
            CellBox::spanning(cellAt((middle - reach) / sky.scale.size),
                              cellAt((middle + reach) / sky.scale.size))
                .forEachCell([&](const glm::ivec3& cell) { touches = touches || sky.voxels.at(cell) != 0; });
            for (const Obstacle& obstacle : sky.obstacles) {
                CellBox{glm::ivec3(-1), glm::ivec3(2)}.forEachCell([&](const glm::ivec3& corner) {
                    const glm::dvec3 inBox =
                        (middle + reach * glm::dvec3(corner) - obstacle.box.centre) * obstacle.box.axes;
                    touches = touches || glm::all(glm::lessThan(glm::abs(inBox), obstacle.box.halfSize));
                });
            }
        }
    }
    return touches;
}

} // namespace

class FlightTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSearchesAgreeWithBruteForce()
    {
        QVERIFY(holdsForRandom(80, [](Random& random) {
            const NavSource sky = randomSky(random, 12);
            const auto space = FreeSpace::build(sky);
            const glm::ivec3 from = randomCellIn(*sky.airspace, random);
            const glm::ivec3 to = randomCellIn(*sky.airspace, random);
            if (sky.voxels.at(from) != 0 || sky.voxels.at(to) != 0)
                return;
            const double least = lengthAmongCells(sky, from, to);
            const PathResult cells = findFlightPath(*space, {glm::dvec3(from) + 0.5, glm::dvec3(to) + 0.5});
            const PathResult octants =
                findFlightPath(*space, {glm::dvec3(from) + 0.5, glm::dvec3(to) + 0.5, overOctants});
            RC_ASSERT(cells.found == std::isfinite(least) && octants.found == cells.found);
            RC_ASSERT(!cells.found || std::abs(cells.cost - least) < 1e-6);
            RC_ASSERT(!cells.found || octants.cost <= 1.25 * least + 1e-6);
        }));
    }

    void aBodyOfAnySizeTouchesNothingAndKeepsToItsHeights()
    {
        int found = 0;
        QVERIFY(holdsForRandom(120, [&](Random& random) {
            NavSource sky = randomSky(random, 20);
            sky.airspace = CellBox{glm::ivec3(-16), glm::ivec3(16)};
            sky.scale.size = random.between(0, 1) == 0 ? 1 : 0.5;
            sky.agent.radius = 1.5 * random.unit();
            sky.agent.height = 0.1 + 2 * random.unit();
            sky.agent.minHeight = -12 + 8 * random.unit();
            sky.agent.maxHeight = 12 * random.unit();
            for (int count = random.between(0, 4); count > 0; --count)
                sky.obstacles.push_back({{randomCellIn(*sky.airspace, random),
                                          {4, 0.3, 5},
                                          rotationOf({360 * random.unit(), 360 * random.unit(), 0})}});
            const auto space = FreeSpace::build(sky);
            for (int tries = 0; tries < 4; ++tries) {
                const glm::dvec3 from = glm::dvec3(randomCellIn(*sky.airspace, random)) * 0.83;
                const glm::dvec3 to = -glm::dvec3(randomCellIn(*sky.airspace, random)) * 0.83;
                const PathResult path = findFlightPath(*space, {from, to, overOctants});
                RC_ASSERT(path.found == findFlightPath(*space, {from, to}).found);
                RC_ASSERT(!touchesAnything(path.points, sky));
                for (const glm::dvec3& point : path.points)
                    RC_ASSERT(point.y >= *sky.agent.minHeight - 1e-6 &&
                              point.y <= *sky.agent.maxHeight + 1e-6);
                found += path.points.size() > 2 ? 1 : 0;
            }
        }));
        QVERIFY2(found > 80 || skipsCases(), std::to_string(found).c_str());
    }

    void anEditRebuildsOnlyItsChunksAndGivesWhatAFreshBuildGives()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            NavSource sky = randomSky(random, 40);
            sky.airspace = CellBox{glm::ivec3(-128), glm::ivec3(128)};
            sky.agent.radius = random.unit();
            const auto before = FreeSpace::build(sky);
            const glm::ivec3 corner = randomCellIn({glm::ivec3(-20), glm::ivec3(20)}, random);
            VoxelEdit edit(sky.voxels);
            edit.fill({corner, corner + 6}, static_cast<MaterialId>(random.between(0, 1)));
            if (random.between(0, 1) == 0)
                sky.voxels = std::move(edit).finish();
            else
                sky.obstacles.push_back({{corner, glm::dvec3(3), rotationOf({0, 30, 0})}});
            const auto after = FreeSpace::build(sky, before.get());
            const auto fresh = FreeSpace::build(sky);
            RC_ASSERT(after->chunksBuilt() <= 8 && fresh->chunksBuilt() >= 64);
            const PathQuery query{corner - 9, corner + 15, overOctants};
            RC_ASSERT(findFlightPath(*after, query).points == findFlightPath(*fresh, query).points);
        }));
    }

    void aTraceShowsOctantsAsBoxesOfFreeSpace()
    {
        VoxelEdit edit;
        edit.fill({{8, 0, 0}, {9, 12, 12}}, 1);
        const NavSource sky{.voxels = std::move(edit).finish(),
                            .agent = flyerAgent(),
                            .airspace = CellBox{glm::ivec3(0), glm::ivec3(16)}};
        Trace trace;
        const PathResult path =
            findFlightPath(*FreeSpace::build(sky), {{2.5, 2.5, 2.5}, {14.5, 2.5, 2.5}, overOctants, &trace});
        QVERIFY(path.found && path.points.size() <= 4 && trace.nodes.size() > 3);
        for (const auto& node : trace.nodes) {
            const MeshFigure& figure = *figureOf(node.shape);
            if (figure.kind == MeshFigure::Kind::Point)
                continue;
            QVERIFY(figure.kind == MeshFigure::Kind::Box);
            const glm::dvec3 low = figure.outline[0];
            const glm::dvec3 high = figure.outline[1];
            QVERIFY(high.x <= 8 || low.x >= 9 || low.y >= 11.5 || low.z >= 12);
        }
    }

    void thePublishedLengthsHold()
    {
        for (const std::string name : {"Simple", "Complex"}) {
            const Path map = referenceData() / "flight" / (name + ".3dmap");
            if (!std::filesystem::exists(map))
                QSKIP("no reference data");
            const Level level = importVoxelMap(map).value();
            const NavSource sky = navSourceOf(level, flyerAgent());
            const auto space = FreeSpace::build(sky);
            const auto queries = readVoxelScenario(pathOf(textOf(map) + ".3dscen"), *level.airspace).value();
            double shares = 0;
            constexpr std::size_t count = 300;
            for (const BenchmarkQuery& query : std::span(queries).first(count)) {
                QVERIFY(std::abs(findFlightPath(*space, {query.from, query.to}).cost -
                                 query.publishedLength) < 1e-4);
                const PathResult path = findFlightPath(*space, {query.from, query.to, overOctants});
                QVERIFY(path.found && path.cost <= 1.15 * query.publishedLength &&
                        !touchesAnything(path.points, sky));
                shares += path.cost / query.publishedLength;
            }
            QVERIFY(shares <= count);
        }
    }

    void badFilesNameTheirLines()
    {
        Scratch scratch;
        const auto faultInMap = [&](const std::string& text) {
            return errorOf(importVoxelMap(scratch.write("a.3dmap", text)));
        };
        QCOMPARE(faultInMap("\xef\xbb\xbfvoxel 2 2 2\r\n\r\n1\t1 1\r\n"), "no error");
        QVERIFY(faultInMap("voxel 2 2\n").find("a.3dmap:1:1: a voxel map starts") != std::string::npos);
        QVERIFY(faultInMap("voxel 2 2 2\n0 0 0\n0 0.5 0").find(":3:1: a solid voxel") != std::string::npos);
        QVERIFY(faultInMap("voxel 2 2 2\n0 2 0").find(":2:1: this voxel lies outside") != std::string::npos);
        const auto faultInQueries = [&](const std::string& text) {
            return errorOf(readVoxelScenario(scratch.write("a.3dscen", "version 1\na.3dmap\n" + text),
                                             {glm::ivec3(0), glm::ivec3(2)}));
        };
        QCOMPARE(faultInQueries("0 0 0 1 0 0 1 1\n"), "no error");
        QVERIFY(faultInQueries("0 0 0 1 0 0 1\n").find(":3:1: a query has eight columns") !=
                std::string::npos);
        QVERIFY(faultInQueries("0 0 0 2 0 0 2 1\n").find("another map") != std::string::npos);
    }
};

const bool hasFlightSuite = addSuite<FlightTest>("flight");

} // namespace waywright

#include "flight_test.moc"
