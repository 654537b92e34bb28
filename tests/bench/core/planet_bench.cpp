#include "core/worlds/planet/planet_audit.h"
#include "core/worlds/planet/planet_generator.h"

#include "core/search/best_first_search.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_kind.h"
#include "tests/bench/stopwatch.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

/// A* from the middle of one face to the next, across edges that have a dry end.
struct FaceSpace {
    const Globe& globe;
    const std::vector<glm::dvec3>& middles;
    const std::vector<bool>& isEdgeDry;
    NodeId goal;

    [[nodiscard]] std::size_t nodeCount() const { return middles.size(); }
    [[nodiscard]] bool isGoal(NodeId face) const { return face == goal; }
    [[nodiscard]] double heuristic(NodeId face) const { return glm::distance(middles[face], middles[goal]); }

    template <typename Visit>
    void forEachSuccessor(NodeId face, Visit visit) const
    {
        for (Globe::Index edge = 3 * face; edge < 3 * face + 3; ++edge) {
            if (const NodeId other = globe.twinOf(edge) / 3; isEdgeDry[edge])
                visit(other, glm::distance(middles[face], middles[other]));
        }
    }
};

/// The arguments are the splits of the icosphere, the buildings, and the agent's radius in tenths.
LandSource benchedLand(const benchmark::State& state)
{
    const SharedPlanet planet(generatePlanet({.splits = static_cast<int>(state.range(0))}));
    return {planet, scatterBuildings(*planet, static_cast<int>(state.range(1)), 1),
            static_cast<double>(state.range(2)) / 10};
}

/// The two searches take turns on each query. A* is given its faces, knows of no building or radius, and lays
/// no path on the ground.
void planetSearch(benchmark::State& state)
{
    constexpr int queries = 1008;
    const PlanetNavigator navigator(benchedLand(state), nullptr);
    const SharedPlanet& planet = navigator.source().planet;
    const Globe& globe = planet->globe();
    state.counters["build_ms"] = millisecondsOf([&] { navigator.prepare({}, nullptr); });
    const auto mesh = navigator.mesh();
    std::vector<glm::dvec3> middles;
    std::vector<bool> isEdgeDry;
    for (Globe::Index edge = 0; edge < 3 * globe.faceCount(); ++edge) {
        if (edge % 3 == 0)
            middles.push_back(
                glm::normalize(globe.startOf(edge) + globe.startOf(edge + 1) + globe.startOf(edge + 2)));
        isEdgeDry.push_back(std::max(glm::length(globe.startOf(edge)),
                                     glm::length(globe.startOf(Globe::next(edge)))) > planet->seaLevel());
    }
    BestFirstSearch search;
    Unobserved nobody;
    Random random(1);
    double ours = 0;
    double worst = 0;
    double overFaces = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < queries;) {
            const Planet::Ground from = planet->groundAt(randomDirection(random));
            const Planet::Ground to = planet->groundAt(randomDirection(random));
            if (!mesh->landMassAt(from.point) || mesh->landMassAt(from.point) != mesh->landMassAt(to.point))
                continue;
            const double taken = millisecondsOf([&] {
                benchmark::DoNotOptimize(navigator.findPath({from.point, to.point}));
            });
            ours += taken / queries;
            worst = std::max(worst, taken);
            overFaces += millisecondsOf([&] {
                             benchmark::DoNotOptimize(search.run(
                                 FaceSpace{globe, middles, isEdgeDry, to.face}, from.face, {}, nobody));
                         }) /
                         queries;
            ++done;
        }
    }
    state.counters["faces"] = globe.faceCount();
    state.counters["land_masses"] = static_cast<double>(planet->landMassCount());
    state.counters["mean_ms"] = ours;
    state.counters["worst_ms"] = worst;
    state.counters["faces_astar/ours"] = overFaces / ours;
}

/// Removes buildings one at a time.
void planetUpdate(benchmark::State& state)
{
    constexpr int updates = 20;
    LandSource source = benchedLand(state);
    auto navigator = std::make_shared<PlanetNavigator>(source, nullptr);
    const double whole = millisecondsOf([&] { navigator->prepare({}, nullptr); });
    double mean = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < updates; ++done) {
            source.structures.pop_back();
            navigator = std::make_shared<PlanetNavigator>(source, navigator.get());
            mean += millisecondsOf([&] { navigator->prepare({}, nullptr); }) / updates;
        }
    }
    state.counters["update_ms"] = mean;
    state.counters["whole/update"] = whole / mean;
}

/// Raises hills along a parallel, over land and sea.
void planetStroke(benchmark::State& state)
{
    constexpr int dabs = 20;
    LandSource source = benchedLand(state);
    auto navigator = std::make_shared<PlanetNavigator>(source, nullptr);
    const double whole = processorMsFor([&] { navigator->prepare({}, nullptr); });
    double mean = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < dabs; ++done) {
            mean += processorMsFor([&] {
                        source.planet = SharedPlanet(sculpted(
                            *source.planet, {.at = directionAt({20, 18 * done}), .radius = 5, .amount = 1}));
                        navigator = std::make_shared<PlanetNavigator>(source, navigator.get());
                        navigator->prepare({}, nullptr);
                    }) /
                    dabs;
        }
    }
    state.counters["dab_ms"] = mean;
    state.counters["whole/dab"] = whole / mean;
}

void planetAudit(benchmark::State& state)
{
    for ([[maybe_unused]] auto iteration : state) {
        const AuditReport report =
            auditPlanet(PlanetNavigator(benchedLand(state), nullptr), {100000}).value();
        state.counters["queries"] = static_cast<double>(report.queries);
        state.counters["failures"] = static_cast<double>(report.queries - report.succeeded);
    }
}

BENCHMARK(planetSearch)
    ->Args({6, 0, 0})
    ->Args({6, 500, 0})
    ->Args({6, 500, 4})
    ->Args({8, 0, 0})
    ->Args({8, 500, 4})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK(planetUpdate)->Args({6, 500, 4})->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(planetStroke)->Args({6, 500, 4})->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(planetAudit)->Args({6, 500, 0})->Args({6, 500, 4})->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
