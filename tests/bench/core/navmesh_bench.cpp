#include "core/exchange/moving_ai.h"
#include "core/worlds/navigator_cache.h"
#include "core/worlds/voxel/voxel_navigation.h"
#include "tests/bench/core/recast_peer.h"

#include <benchmark/benchmark.h>

#include <ctime>
#include <map>

namespace waywright {
namespace {

constexpr std::array navmeshMaps{"brc202d",       "AR0011SR",    "Aurora",
                                 "Berlin_0_1024", "maze512-8-0", "random512-10-0"};
constexpr std::size_t navmeshQueryCount = 1000;
constexpr int navmeshTurns = 5;

/// Each ratio's value on each map so far.
std::map<std::string, std::map<std::string, double>>& navmeshRatios()
{
    static std::map<std::string, std::map<std::string, double>> ratios;
    return ratios;
}

void reportRatio(benchmark::State& state, const std::string& name, double ratio)
{
    state.counters[name] = navmeshRatios()[name][navmeshMaps[state.range(0)]] = ratio;
}

/// The median processor time of each piece of work. They take turns, so that they share the machine's mood.
std::vector<double> medianSecondsOf(const std::vector<std::function<void()>>& works)
{
    std::vector<std::array<double, navmeshTurns>> times(works.size());
    for (int turn = 0; turn < navmeshTurns; ++turn) {
        for (std::size_t i = 0; i < works.size(); ++i) {
            const std::clock_t start = std::clock();
            works[i]();
            times[i][turn] = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        }
    }
    std::vector<double> medians;
    for (auto& turns : times) {
        std::ranges::sort(turns);
        medians.push_back(turns[navmeshTurns / 2]);
    }
    return medians;
}

std::string navmeshMapFile(const benchmark::State& state)
{
    return std::string("../shared/data/grid/") + navmeshMaps[state.range(0)] + ".map";
}

std::optional<Level> openNavmeshMap(benchmark::State& state)
{
    state.SetLabel(navmeshMaps[state.range(0)]);
    auto level = importMovingAiMap(navmeshMapFile(state));
    if (level)
        return std::move(*level);
    state.SkipWithError(level.error().toString().c_str());
    return std::nullopt;
}

/// On the map of scattered blocks, Recast does not finish within minutes.
bool recastCanBake(const benchmark::State& state)
{
    return std::string_view(navmeshMaps[state.range(0)]) != "random512-10-0";
}

Agent agentOfNoRadius()
{
    return {.name = "point", .radius = 0};
}

/// From voxels to a mesh that can be searched, against Recast from ready spans to its detail mesh.
void navmeshBuild(benchmark::State& state)
{
    const auto level = openNavmeshMap(state);
    if (!level)
        return;
    const RecastFloor floor(*level);
    bool canBake = recastCanBake(state);
    const auto build = [&](MeshSettings::Fill fill) {
        benchmark::DoNotOptimize(
            NavMesh::build({level->voxels, level->materials, agentOfNoRadius(), {fill}}));
    };
    for ([[maybe_unused]] auto iteration : state) {
        // The demo's longest edge is 12 m, at 0.3 m a cell.
        const auto seconds =
            medianSecondsOf({[&] { build(MeshSettings().fill); },
                             [&] { canBake = canBake && RecastBake(floor, 1.3F, 40).succeeded(); }});
        state.counters["ours_ms"] = 1000 * seconds[0];
        if (canBake) {
            state.counters["recast_ms"] = 1000 * seconds[1];
            reportRatio(state, "recast/build", seconds[1] / seconds[0]);
        }
    }
}

template <typename Points>
double lengthInPlanOf(const Points& points)
{
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        length += glm::length(flattened(glm::dvec3(points[i]) - glm::dvec3(points[i - 1])));
    return length;
}

void reportExcess(benchmark::State& state, const std::string& name, const std::vector<double>& ratios)
{
    double sum = 0;
    for (const double ratio : ratios)
        sum += ratio;
    state.counters[name + "_mean_excess_%"] = 100 * (sum / static_cast<double>(ratios.size()) - 1);
    state.counters[name + "_worst_excess_%"] = 100 * (std::ranges::max(ratios) - 1);
}

struct FilledNavigator {
    std::shared_ptr<const Navigator> navigator;
    std::size_t polygonCount = 0;

    FilledNavigator(Level level, MeshSettings::Fill fill)
    {
        level.navmesh.fill = fill;
        NavigatorCache cache;
        polygonCount = meshFor(level, agentOfNoRadius(), cache).mesh->polygons().size();
        navigator = cache.navigatorFor(level, agentOfNoRadius());
        navigator->prepare({Algorithm::AnyAngle}, nullptr);
    }
};

/// Whole queries, from two points to a list of corners. Only those that every search answers are timed.
void navmeshSearch(benchmark::State& state)
{
    const auto level = openNavmeshMap(state);
    if (!level)
        return;
    const FilledNavigator triangles(*level, MeshSettings::Fill::Triangles);
    const FilledNavigator rectangles(*level, MeshSettings::Fill::Rectangles);
    const bool prefersTriangles = MeshSettings().fill == MeshSettings::Fill::Triangles;
    const Navigator& usual = *(prefersTriangles ? triangles : rectangles).navigator;
    DetourPeer detour;
    if (recastCanBake(state))
        detour.load(RecastBake(RecastFloor(*level), 0.1F, 0));

    const auto all = readMovingAiScenario(navmeshMapFile(state) + ".scen", level->voxels.bounds()).value();
    std::vector<BenchmarkQuery> queries;
    std::vector<double> ofFunnel;
    std::vector<double> ofDetour;
    for (std::size_t i = 0; i < navmeshQueryCount; ++i) {
        const BenchmarkQuery& query = all[(2 * i + 1) * all.size() / (2 * navmeshQueryCount)];
        const PathResult shortest = usual.findPath({query.from, query.to, {Algorithm::AnyAngle}});
        const PathResult funnel = usual.findPath({query.from, query.to, {Algorithm::Funnel}});
        if (!shortest.found || !funnel.found || !shortest.fallback.empty()) {
            state.SkipWithError(("no path on the mesh: " + shortest.reason + shortest.fallback).c_str());
            return;
        }
        const double length = lengthInPlanOf(shortest.points);
        const auto peer = detour.isReady() ? detour.findPath(query.from, query.to) : std::span<glm::vec3>();
        if (length == 0 || (detour.isReady() && peer.empty()))
            continue;
        queries.push_back(query);
        ofFunnel.push_back(lengthInPlanOf(funnel.points) / length);
        ofDetour.push_back(lengthInPlanOf(peer) / length);
    }
    const auto searching = [&](const Navigator& navigator, Algorithm algorithm) {
        return [&queries, &navigator, algorithm] {
            for (const BenchmarkQuery& query : queries)
                benchmark::DoNotOptimize(navigator.findPath({query.from, query.to, {algorithm}}));
        };
    };
    const auto searchWithDetour = [&] {
        for (const BenchmarkQuery& query : std::span(queries).first(detour.isReady() ? queries.size() : 0))
            benchmark::DoNotOptimize(detour.findPath(query.from, query.to));
    };
    for ([[maybe_unused]] auto iteration : state) {
        const auto seconds = medianSecondsOf({searching(*triangles.navigator, Algorithm::AnyAngle),
                                              searching(*rectangles.navigator, Algorithm::AnyAngle),
                                              searching(usual, Algorithm::Funnel), searchWithDetour});
        const double toMicroseconds = 1e6 / static_cast<double>(queries.size());
        state.counters["queries"] = static_cast<double>(queries.size());
        state.counters["triangles_us"] = seconds[0] * toMicroseconds;
        state.counters["triangles_polygons"] = static_cast<double>(triangles.polygonCount);
        state.counters["rectangles_us"] = seconds[1] * toMicroseconds;
        state.counters["rectangles_polygons"] = static_cast<double>(rectangles.polygonCount);
        state.counters["funnel_us"] = seconds[2] * toMicroseconds;
        reportRatio(state, "rectangles/triangles", seconds[1] / seconds[0]);
        reportExcess(state, "funnel", ofFunnel);
        if (detour.isReady()) {
            state.counters["detour_us"] = seconds[3] * toMicroseconds;
            state.counters["detour_polygons"] = detour.polygonCount();
            reportRatio(state, "detour/anyangle", seconds[3] / seconds[prefersTriangles ? 0 : 1]);
            reportRatio(state, "detour/funnel", seconds[3] / seconds[2]);
            reportExcess(state, "detour", ofDetour);
        }
    }
}

/// Over the maps that have run, and that the peer can do.
void navmeshGeometricMeans(benchmark::State& state)
{
    for ([[maybe_unused]] auto iteration : state) {
        for (const auto& [name, byMap] : navmeshRatios()) {
            double sum = 0;
            for (const auto& [map, ratio] : byMap)
                sum += std::log(ratio);
            state.counters[name + "_on_" + std::to_string(byMap.size())] =
                std::exp(sum / static_cast<double>(byMap.size()));
        }
    }
}

BENCHMARK(navmeshBuild)->DenseRange(0, navmeshMaps.size() - 1)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(navmeshSearch)->DenseRange(0, navmeshMaps.size() - 1)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(navmeshGeometricMeans)->Iterations(1);

} // namespace

} // namespace waywright
