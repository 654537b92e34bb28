#include "core/exchange/moving_ai.h"
#include "core/navigation/grid/grid_navigator.h"
#include "core/search/trace_cursor.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/storeys.h"
#include "tests/support/suite.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>

#include <numbers>

namespace waywright {
namespace {

constexpr CellBox playground{{-5, -3, -5}, {6, 8, 6}};

/// Hills, pits and floating floors, across chunk borders.
VoxelMap randomTerrain(Random& random)
{
    VoxelEdit edit;
    edit.fill({playground.min, {playground.max.x, -1, playground.max.z}}, 1);
    for (int i = 0; i < 35; ++i) {
        const glm::ivec3 corner{random.between(-5, 5), random.between(-3, 3), random.between(-5, 5)};
        const glm::ivec3 size{random.between(1, 4), random.between(1, 2), random.between(1, 4)};
        edit.fill(CellBox{corner, corner + size}.intersected(playground),
                  static_cast<MaterialId>(random.between(0, 4)));
    }
    return std::move(edit).finish();
}

/// The rules of docs/navigation.md, read straight off the voxels and searched by Boost's Dijkstra.
class Oracle {
public:
    Oracle(const VoxelMap& voxels, const Agent& agent) : m_voxels(voxels), m_body(agent)
    {
        playground.forEachCell([&](const glm::ivec3& cell) {
            if (findFooting(voxels, m_materials, m_body, footOf(cell)) == cell)
                cells.push_back(cell);
        });
    }

    [[nodiscard]] std::vector<double> costsFrom(std::size_t start) const
    {
        boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                              boost::property<boost::edge_weight_t, double>>
            graph(cells.size());
        for (std::size_t from = 0; from < cells.size(); ++from) {
            for (std::size_t to = 0; to < cells.size(); ++to) {
                if (const double cost = costOf(cells[from], cells[to]); cost > 0)
                    boost::add_edge(from, to, cost, graph);
            }
        }
        std::vector<double> costs(cells.size());
        boost::dijkstra_shortest_paths_no_color_map(graph, start, boost::distance_map(costs.data()));
        return costs;
    }

    /// 0 if there is no such move.
    [[nodiscard]] double costOf(const glm::ivec3& from, const glm::ivec3& to) const
    {
        const glm::ivec3 apart = glm::abs(to - from);
        if (std::max(apart.x, apart.z) != 1 || !canStep(from, to))
            return 0;
        const auto passes = [&](int x, int z) {
            return std::ranges::any_of(cells, [&](const glm::ivec3& side) {
                return side.x == x && side.z == z && canStep(from, side) && canStep(side, to);
            });
        };
        const bool isDiagonal = apart.x + apart.z == 2;
        if (isDiagonal && !(passes(from.x, to.z) && passes(to.x, from.z)))
            return 0;
        return findMaterial(m_materials, m_voxels.at(to - glm::ivec3(0, 1, 0)))->cost *
               (isDiagonal ? std::numbers::sqrt2 : 1);
    }

    std::vector<glm::ivec3> cells;

private:
    [[nodiscard]] bool canStep(const glm::ivec3& from, const glm::ivec3& to) const
    {
        bool isClear = to.y - from.y <= m_body.stepUp && from.y - to.y <= m_body.drop;
        for (glm::ivec3 cell : {from, to}) {
            for (; cell.y < std::max(from.y, to.y) + m_body.height; ++cell.y)
                isClear = isClear && m_voxels.at(cell) == air;
        }
        return isClear;
    }

    const VoxelMap& m_voxels;
    GridBody m_body;
    Materials m_materials = testMaterials();
};

PathResult pathOn(const std::vector<std::string>& layers, const glm::dvec3& from, const glm::dvec3& to,
                  const Agent& agent = {})
{
    return gridOver(voxelsFrom(layers), testMaterials(), agent)->findPath({from, to});
}

std::shared_ptr<Trace> randomTrace(Random& random)
{
    const auto navigator = gridOver(randomTerrain(random), testMaterials(), {});
    const auto places = navigator->standingPointsIn(VoxelMap::limits);
    auto trace = std::make_shared<Trace>();
    PathQuery query{pickFrom(places, random),
                    pickFrom(places, random),
                    {static_cast<Algorithm>(random.between(0, 2)),
                     static_cast<Heuristic>(random.between(0, 1)), 1.0 + random.between(0, 1)}};
    const PathResult unobserved = navigator->findPath(query);
    query.trace = trace.get();
    RC_ASSERT(navigator->findPath(query).points == unobserved.points &&
              trace->stepCount() == unobserved.expanded);
    return trace;
}

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGridAfterEditsIsTheGridOfAWholeBuild()
    {
        const auto contentOf = [](const NavGrid& grid) {
            std::vector<double> numbers{grid.lowestCostFactor()};
            for (const NodeId node : grid.nodes()) {
                const auto& [position, factor] = grid.cellOf(node);
                numbers.insert(numbers.end(), {1.0 * node, 1.0 * position.x, 1.0 * position.y,
                                               1.0 * position.z, factor, grid.isTaken(node) ? 1.0 : 0.0});
                grid.forEachMove(node, [&](NodeId target, double cost) {
                    numbers.insert(numbers.end(), {1.0 * target, cost});
                });
            }
            return numbers;
        };
        QVERIFY(holdsForRandom(12, [&](Random& random) {
            constexpr int side = 70;
            const auto randomBox = [&](int largest) {
                const glm::ivec3 corner(random.between(-side, side), random.between(0, 6),
                                        random.between(-side, side));
                return CellBox{
                    corner, corner + glm::ivec3(random.between(1, largest), 1, random.between(1, largest))};
            };
            NavSource source{
                randomStoreys(random, side, true), testMaterials(), {.radius = 0.4 + random.between(0, 1)}};
            auto grid = NavGrid::build(source);
            for (int step = 0; step < 12; ++step) {
                if (const int kind = random.between(0, 4); kind == 0) {
                    source.voxels = withRandomEdit(source.voxels, random, side, true);
                } else if (kind == 1) {
                    source.obstacles.push_back(randomObstacles(random, side, 1).front());
                    source.obstacles.erase(source.obstacles.begin(),
                                           source.obstacles.begin() + random.between(0, 1));
                } else if (kind == 2) {
                    source.areas.push_back({randomBox(40).grown(3), 0.5 + random.between(0, 2)});
                } else {
                    // Whole floors come and go, and so do tiles and pages.
                    VoxelEdit edit(source.voxels);
                    edit.fill(randomBox(50), static_cast<MaterialId>(random.between(0, 2)));
                    source.voxels = std::move(edit).finish();
                }
                grid = NavGrid::build(source, grid.get());
                RC_ASSERT(contentOf(*grid) == contentOf(*NavGrid::build(source)));
            }
        }));
    }

    void everySearchAgreesWithAnIndependentDijkstra()
    {
        QVERIFY(holdsForRandom(120, [](Random& random) {
            const VoxelMap voxels = randomTerrain(random);
            const Agent agent{.radius = std::array{0.0, 0.4, 0.4, 0.9}[random.between(0, 3)],
                              .height = random.between(2, 5) / 2.0,
                              .stepUp = 1.0 * random.between(0, 3),
                              .drop = 1.0 * random.between(0, 4)};
            const Oracle oracle(voxels, agent);
            const auto navigator = gridOver(voxels, testMaterials(), agent);
            RC_ASSERT(navigator->grid().nodes().size() == oracle.cells.size());
            RC_PRE(!oracle.cells.empty());
            const glm::ivec3& start = pickFrom(oracle.cells, random);
            const std::vector<double> costs = oracle.costsFrom(&start - oracle.cells.data());
            for (std::size_t goal = 0; goal < costs.size(); goal += 5) {
                for (const SearchSettings& settings : {SearchSettings{},
                                                       {.heuristic = Heuristic::Euclidean},
                                                       {Algorithm::Dijkstra},
                                                       {Algorithm::Greedy},
                                                       {Algorithm::JumpPoints},
                                                       {.weight = 2}}) {
                    const PathResult path =
                        navigator->findPath({footOf(start), footOf(oracle.cells[goal]), settings});
                    RC_ASSERT(path.found == (costs[goal] < 1e100));
                    if (!path.found)
                        continue;
                    RC_ASSERT(path.optimal ==
                              (settings.algorithm != Algorithm::Greedy && settings.weight == 1));
                    RC_ASSERT(settings.algorithm == Algorithm::Greedy ||
                              path.cost < costs[goal] * settings.weight + 1e-9);
                    double walked = 0;
                    for (std::size_t i = 1; i < path.points.size(); ++i) {
                        const double move = oracle.costOf(cellAt(path.points[i - 1]), cellAt(path.points[i]));
                        RC_ASSERT(move > 0);
                        walked += move;
                    }
                    RC_ASSERT(std::abs(walked - path.cost) < 1e-9);
                }
            }
        }));
    }

    void jumpPointsGiveDijkstrasCostsAmongWallsAndProps()
    {
        QVERIFY(holdsForRandom(60, [](Random& random) {
            const CellBox floor{{-70, 0, -9}, {random.between(-60, 70), 1, random.between(-8, 70)}};
            const auto anywhere = [&] {
                return glm::ivec3{random.between(floor.min.x, floor.max.x - 1), 1,
                                  random.between(floor.min.z, floor.max.z - 1)};
            };
            VoxelEdit edit;
            edit.fill(floor, static_cast<MaterialId>(random.between(1, 3)));
            for (int left = floor.size().x * floor.size().z / random.between(8, 300); left > 0; --left) {
                const glm::ivec3 corner = anywhere();
                edit.fill({corner, corner + glm::ivec3{random.between(1, 3), 3, random.between(1, 3)}}, 1);
            }
            std::vector<Obstacle> props(3);
            for (Obstacle& prop : props)
                prop.box = {footOf(anywhere()), {0.03, 2, 4}, rotationOf({0, random.unit() * 360, 0})};
            const auto navigator = gridOver(std::move(edit).finish(), testMaterials(),
                                            {.radius = random.between(0, 3) == 0 ? 0.9 : 0.4})
                                       ->blockedBy(props);
            const auto places = navigator->standingPointsIn(floor.moved({0, 1, 0}));
            for (int query = 0; query < 20 && !places.empty(); ++query) {
                const glm::dvec3& from = pickFrom(places, random);
                const glm::dvec3& to = pickFrom(places, random);
                const PathResult jumped = navigator->findPath({from, to, {Algorithm::JumpPoints}});
                const PathResult walked = navigator->findPath({from, to, {Algorithm::Dijkstra}});
                RC_ASSERT(jumped.fallback.empty() && jumped.found == walked.found);
                RC_ASSERT(std::abs(jumped.cost - walked.cost) < 1e-6);
                for (std::size_t i = 1; i < jumped.points.size(); ++i)
                    RC_ASSERT(navigator->findPath({jumped.points[i - 1], jumped.points[i]}).points.size() ==
                              2U);
            }
        }));
    }

    void jumpPointSearchSaysWhyItFellBack()
    {
        const auto fallbackOn = [](const std::vector<std::string>& layers) {
            return gridOver(voxelsFrom(layers), testMaterials(), {})
                ->findPath({{0, 9, 0}, {1, 9, 0}, {Algorithm::JumpPoints}})
                .fallback;
        };
        QCOMPARE(fallbackOn({"11"}), "");
        QCOMPARE(fallbackOn({"12"}),
                 "jump point search fell back to A*: the ground's cost changes at 1.5, 1, 0.5");
        QCOMPARE(fallbackOn({"11", ".1"}),
                 "jump point search fell back to A*: the ground's height changes at 1.5, 2, 0.5");
        QCOMPARE(fallbackOn({"11", ".1", ".1"}),
                 "jump point search fell back to A*: the goal is at another height");
    }

    void theDefaultAgentStepsOneAndDropsThree()
    {
        QCOMPARE(pathOn({"11", ".1"}, {0, 9, 0}, {1, 9, 0}).cost, 1.0);
        QVERIFY(!pathOn({"11", ".1", ".1"}, {0, 9, 0}, {1, 9, 0}).found);
        QVERIFY(pathOn({"11", ".1", ".1", ".1"}, {1, 9, 0}, {0, 9, 0}).found);
        QVERIFY(!pathOn({"11", ".1", ".1", ".1", ".1"}, {1, 9, 0}, {0, 9, 0}).found);
    }

    void aColumnHoldsSeveralFloors()
    {
        const std::vector<std::string> bridge{"111", "", "", "111"};
        QCOMPARE(pathOn(bridge, {0, 1, 0}, {2, 2, 0}).points.back().y, 1.0);
        QCOMPARE(pathOn(bridge, {0, 4, 0}, {2, 9, 0}).points.back().y, 4.0);
        QVERIFY(!pathOn(bridge, {0, 4, 0}, {2, 1, 0}).found);
    }

    void cornersAreNotCutAndWideAgentsNeedRoom()
    {
        QCOMPARE(pathOn({"11/11"}, {0, 1, 0}, {1, 1, 1}).cost, std::numbers::sqrt2);
        QCOMPARE(pathOn({"14/11"}, {0, 1, 0}, {1, 1, 1}).cost, 2.0);
        const std::vector<std::string> doorway{"111/111/111/111/111", "//1.1", "//1.1"};
        QVERIFY(pathOn(doorway, {1, 1, 0}, {1, 1, 4}, {.radius = 0.5}).found);
        QVERIFY(!pathOn(doorway, {1, 1, 0}, {1, 1, 4}, {.radius = 0.6}).found);
    }

    void noPlaceToStandSaysWhy()
    {
        QCOMPARE(pathOn({"14"}, {0, 1, 0}, {1, 1, 0}).reason,
                 "the goal 1, 1, 0 is on water, which is not walkable");
        QCOMPARE(pathOn({"11"}, {0, 0.5, 0}, {1, 1, 0}).reason, "the start 0, 0.5, 0 is inside stone");
        QCOMPARE(pathOn({"11"}, {0, 1, 0}, {7, 1, 0}).reason, "the goal 7, 1, 0 has no ground under it");
        QVERIFY(!pathOn({"11"}, {0, 1, 0}, {1e300, -1e300, 0}).found);
    }

    void theOpenListIsInTheOrderOfPoppingAndParentsChangeOnlyForLess()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            const auto trace = randomTrace(random);
            TraceCursor cursor(trace);
            for (std::size_t step = 1; step <= trace->stepCount(); ++step) {
                const TraceIndex first = cursor.openList().front();
                cursor.seek(step);
                RC_ASSERT(cursor.current() == first && cursor.stepThatClosed(first) == step);
            }
            for (const TraceEvent& event : trace->events) {
                if (event.kind == TraceEvent::Kind::Improved)
                    RC_ASSERT(event.g < trace->events[event.replaces].g - 1e-6);
            }
        }));
    }

    void seekingBackAndForthEqualsSeekingStraight()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            const auto trace = randomTrace(random);
            TraceCursor wandering(trace);
            for (int i = 0; i < 8; ++i) {
                TraceCursor straight(trace);
                straight.seek(random.between(0, static_cast<int>(trace->stepCount())));
                wandering.seek(straight.step());
                RC_ASSERT(wandering.openList() == straight.openList());
                for (const TraceIndex node : straight.openList())
                    RC_ASSERT(wandering.pathTo(node) == straight.pathTo(node));
            }
        }));
    }

    void aStepIsDescribedInOneSentence()
    {
        Trace trace;
        std::ignore = gridOver(voxelsFrom({"141/111/111"}), testMaterials(), {})
                          ->findPath({{1, 1, 1}, {1, 1, 2}, {}, &trace});
        QCOMPARE(describeStep(trace, 1), "Closed (1, 1, 1), first on the open list with f = 1: opened 5 "
                                         "neighbours, rejected 3 (cuts a corner, not walkable).");
        QCOMPARE(describeStep(trace, 2), "Closed the goal, (1, 1, 2): the path costs 1.");
    }

    void searchesGiveThePublishedLengths_data()
    {
        QTest::addColumn<QString>("map");
        for (const char* map : {"AR0011SR", "Aurora", "Berlin_0_1024", "arena", "brc202d", "den520d",
                                "maze512-8-0", "random512-10-0"})
            QTest::newRow(map) << QString(map);
    }

    void searchesGiveThePublishedLengths()
    {
        QFETCH(QString, map);
        const Path file = referenceData() / "grid" / (map.toStdString() + ".map");
        if (!isFile(file))
            QSKIP("../shared/data/grid is missing");
        const Level level = importMovingAiMap(file).value();
        const auto queries = readMovingAiScenario(textOf(file) + ".scen", level.voxels.bounds()).value();
        const auto navigator = gridOver(level.voxels, level.materials, {.radius = 0});
        QVERIFY(queries.size() > 100);
        for (std::size_t i = 0; i < queries.size(); i += queries.size() / 60)
            QVERIFY(std::abs(navigator->findPath({queries[i].from, queries[i].to}).cost -
                             queries[i].publishedLength) <= 0.0051);
        for (std::size_t i = 0; i < queries.size(); i += 5) {
            const PathResult path =
                navigator->findPath({queries[i].from, queries[i].to, {Algorithm::JumpPoints}});
            QVERIFY(path.fallback.empty() && std::abs(path.cost - queries[i].publishedLength) <= 0.0051);
        }
    }
};

const bool hasNavigationSuite = addSuite<NavigationTest>("navigation");

} // namespace waywright

#include "navigation_test.moc"
