#include "core/exchange/moving_ai.h"
#include "core/navigation/grid/grid_navigator.h"
#include "tests/support/storeys.h"

#include <benchmark/benchmark.h>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <chrono>
#include <numbers>

namespace waywright {
namespace {

struct Arc {
    double cost;
};

using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc>;

struct GoalReached {};

struct StopAtGoal : boost::default_astar_visitor {
    std::size_t goal = 0;

    void examine_vertex(std::size_t vertex,
                        const BoostGraph& /*graph*/) const // NOLINT(readability-identifier-naming)
    {
        if (vertex == goal)
            throw GoalReached();
    }
};

BoostGraph graphOf(const NavGrid& grid)
{
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    std::vector<Arc> arcs;
    for (const NodeId node : grid.nodes()) {
        grid.forEachMove(node, [&](NodeId target, double cost) {
            edges.emplace_back(node, target);
            arcs.push_back({cost});
        });
    }
    return {boost::edges_are_sorted, edges.begin(), edges.end(), arcs.begin(), grid.nodeLimit()};
}

void searchWithBoost(const BoostGraph& graph, const NavGrid& grid, const BenchmarkQuery& query)
{
    StopAtGoal stop;
    stop.goal = grid.nodeAt(cellAt(query.to));
    const auto octile = [&](std::size_t vertex) {
        const glm::ivec3 apart = glm::abs(grid.columnOf(static_cast<NodeId>(vertex)) -
                                          grid.columnOf(static_cast<NodeId>(stop.goal)));
        return std::abs(apart.x - apart.z) + std::numbers::sqrt2 * std::min(apart.x, apart.z);
    };
    try {
        boost::astar_search(graph, grid.nodeAt(cellAt(query.from)), octile,
                            boost::weight_map(boost::get(&Arc::cost, graph)).visitor(stop));
    } catch (const GoalReached&) {
        return;
    }
}

/// The same sample of a scenario, searched three ways in turn, so that the ratios share the machine's mood.
void gridSearch(benchmark::State& state, const std::string& map)
{
    const std::string file = "../shared/data/grid/" + map + ".map";
    const auto level = importMovingAiMap(file);
    if (!level) {
        state.SkipWithError(level.error().toString().c_str());
        return;
    }
    const auto queries = readMovingAiScenario(file + ".scen", level->voxels.bounds()).value();
    const auto navigator = gridOver(level->voxels, level->materials, {.radius = 0});
    const BoostGraph graph = graphOf(navigator->grid());
    std::array<double, 3> seconds{};
    double count = 0;
    const auto time = [&](std::size_t which, const auto& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        seconds[which] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    for ([[maybe_unused]] auto iteration : state) {
        for (std::size_t i = 0; i < queries.size(); i += queries.size() / 50, ++count) {
            Trace trace;
            time(0, [&] { benchmark::DoNotOptimize(navigator->findPath({queries[i].from, queries[i].to})); });
            time(1, [&] {
                benchmark::DoNotOptimize(navigator->findPath({queries[i].from, queries[i].to, {}, &trace}));
            });
            time(2, [&] { searchWithBoost(graph, navigator->grid(), queries[i]); });
        }
    }
    state.counters["ms_a_query"] = 1000 * seconds[0] / count;
    state.counters["recorded/plain"] = seconds[1] / seconds[0];
    state.counters["boost/ours"] = seconds[2] / seconds[0];
}

BENCHMARK_CAPTURE(gridSearch, brc202d, "brc202d")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(gridSearch, Berlin, "Berlin_0_1024")->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
