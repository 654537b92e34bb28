#include "core/base/random.h"
#include "core/formats/exchange/moving_ai.h"
#include "core/navigation/navmesh/nav_mesh.h"
#include "core/navigation/navmesh/tiled_mesh.h"
#include "tests/bench/stopwatch.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

/// One wall voxel at a time is put on random free cells. Full builds come in between, so that the ratios
/// share the machine's mood.
void meshRebuild(benchmark::State& state)
{
    constexpr int edits = 200;
    constexpr int editsAFullBuild = 20;
    const auto level = importMovingAiMap("../shared/data/grid/Berlin_0_1024.map");
    if (!level) {
        state.SkipWithError(level.error().toString().c_str());
        return;
    }
    NavSource source{level->voxels, level->materials, {.radius = 0}};
    const MaterialId wall = std::ranges::find(level->materials, false, &Material::walkable)->id;
    auto mesh = NavMesh::build(source);
    Random random(1);
    double full = 0;
    double tiles = 0;
    double labels = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (int done = 0; done < edits;) {
            const glm::ivec3 cell{random.between(0, 1023), 1, random.between(0, 1023)};
            if (source.voxels.at(cell) != air)
                continue;
            VoxelEdit edit(source.voxels);
            edit.set(cell, wall);
            source.voxels = std::move(edit).finish();
            std::shared_ptr<const TiledMesh> rebuilt;
            tiles += millisecondsOf([&] { rebuilt = TiledMesh::build(source, &mesh->tiles()); }) / edits;
            labels += millisecondsOf([&] { mesh = std::make_shared<NavMesh>(rebuilt); }) / edits;
            if (done++ % editsAFullBuild == 0)
                full += millisecondsOf([&] { benchmark::DoNotOptimize(NavMesh::build(source)); }) *
                        editsAFullBuild / edits;
        }
    }
    state.counters["full_ms"] = full;
    state.counters["tiles_ms"] = tiles;
    state.counters["labels_ms"] = labels;
    state.counters["full/tiles"] = full / tiles;
    state.counters["full/both"] = full / (tiles + labels);
}

BENCHMARK(meshRebuild)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
