#include "core/level/planet_audit.h"
#include "core/level/planet_generator.h"
#include "core/navigation/planet/planet_paths.h"
#include "core/search/best_first_search.h"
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

/// The two searches take turns on each query. A* is given its faces, and lays no path on the ground.
void planetSearch(benchmark::State& state)
{
    constexpr int queries = 1000;
    const auto planet =
        std::make_shared<const Planet>(generatePlanet({.splits = static_cast<int>(state.range(0))}));
    const Globe& globe = planet->globe();
    std::shared_ptr<const LandMesh> mesh;
    state.counters["build_ms"] = millisecondsOf([&] { mesh = LandMesh::build(planet, 0); });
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
            if (!planet->landMassAt(from) || planet->landMassAt(from) != planet->landMassAt(to))
                continue;
            const double taken = millisecondsOf([&] {
                benchmark::DoNotOptimize(findPlanetPath(*mesh, {from.point, to.point}));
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

void planetAudit(benchmark::State& state)
{
    const auto planet = std::make_shared<const Planet>(generatePlanet({}));
    for ([[maybe_unused]] auto iteration : state)
        state.counters["failures"] =
            static_cast<double>(auditPlanet(planet, 0, {100000}).value().failures.size());
}

BENCHMARK(planetSearch)->Arg(6)->Arg(8)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(planetAudit)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
