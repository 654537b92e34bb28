#include "core/base/random.h"
#include "core/exchange/moving_ai.h"
#include "core/navigation/navmesh/voxel_navigator.h"
#include "tests/bench/stopwatch.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

/// One wall voxel at a time is put on a random free cell, and a path is found past it, between ends that are
/// 32 apart. Whole builds come in between, so that the ratio shares the machine's mood.
void rebuild(benchmark::State& state, Algorithm algorithm)
{
    constexpr int edits = 200;
    constexpr int editsAWholeBuild = 20;
    const auto level = importMovingAiMap("../shared/data/grid/Berlin_0_1024.map");
    if (!level) {
        state.SkipWithError(level.error().toString().c_str());
        return;
    }
    NavSource source{level->voxels, level->materials, {.radius = 0}};
    const MaterialId wall = std::ranges::find(level->materials, false, &Material::walkable)->id;
    // A world has both, since its NPCs stand on the grid whatever they search.
    const auto prepared = [&](const VoxelNavigator* earlier) {
        auto navigator = std::make_shared<VoxelNavigator>(source, earlier);
        navigator->prepare({Algorithm::AStar}, nullptr);
        navigator->prepare({algorithm}, nullptr);
        return navigator;
    };
    auto navigator = prepared(nullptr);
    Random random(1);
    double whole = 0;
    double changed = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < edits;) {
            const glm::ivec3 cell{random.between(16, 1007), 1, random.between(0, 1023)};
            const PathQuery query{
                footOf(cell - glm::ivec3(16, 0, 0)), footOf(cell + glm::ivec3(16, 0, 0)), {algorithm}};
            if (const PathResult before = navigator->findPath(query); !before.found || before.cost > 32.5)
                continue;
            changed += millisecondsOf([&] {
                           VoxelEdit edit(source.voxels);
                           edit.set(cell, wall);
                           source.voxels = std::move(edit).finish();
                           navigator = prepared(navigator.get());
                           benchmark::DoNotOptimize(navigator->findPath(query));
                       }) /
                       edits;
            if (done++ % editsAWholeBuild == 0)
                whole += millisecondsOf([&] { benchmark::DoNotOptimize(prepared(nullptr)); }) *
                         editsAWholeBuild / edits;
        }
    }
    state.counters["whole_ms"] = whole;
    state.counters["change_ms"] = changed;
    state.counters["whole/change"] = whole / changed;
}

BENCHMARK_CAPTURE(rebuild, grid, Algorithm::AStar)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(rebuild, mesh, Algorithm::AnyAngle)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
