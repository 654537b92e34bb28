#include "core/voxel/mesher.h"
#include "tests/bench/brush_stroke.h"
#include "tests/bench/stopwatch.h"

#include <benchmark/benchmark.h>

namespace waywright {
namespace {

void wideTerrain(benchmark::State& state)
{
    for ([[maybe_unused]] const auto iteration : state) {
        VoxelMap voxels;
        state.counters["generating_ms"] = processorMsFor([&] { voxels = benchmarkTerrain(1024).voxels; });
        state.counters["meshing_ms"] =
            processorMsFor([&] { state.counters["quads"] = static_cast<double>(countQuads(voxels)); });
        state.counters["solid_voxels"] = static_cast<double>(voxels.solidCount());
        state.counters["bytes_a_solid_voxel"] =
            static_cast<double>(voxels.bytesInMemory()) / static_cast<double>(voxels.solidCount());
    }
}

void strokeAndUndo(const VoxelMap& original)
{
    VoxelMap shown = original;
    const auto show = [&](const VoxelMap& next) {
        for (const ChunkCoord& coord : chunksToRemesh(shown, next))
            benchmark::DoNotOptimize(meshChunk(next, coord));
        shown = next;
    };
    for (int dab = 0; dab < dabsInStroke; ++dab)
        show(withDab(shown, dab));
    show(original);
}

/// The two maps take turns, so that a busy machine slows both alike.
void brushStroke(benchmark::State& state)
{
    const VoxelMap narrow = benchmarkTerrain(128).voxels;
    const VoxelMap wide = benchmarkTerrain(1024).voxels;
    double onNarrow = 0;
    double onWide = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        onNarrow += processorMsFor([&] { strokeAndUndo(narrow); });
        onWide += processorMsFor([&] { strokeAndUndo(wide); });
    }
    state.counters["wide_ms"] = onWide / static_cast<double>(state.iterations());
    state.counters["wide/narrow"] = onWide / onNarrow;
}

void sphereOfRows(benchmark::State& state)
{
    const VoxelMap ground = benchmarkTerrain(128).voxels;
    const glm::ivec3 centre = ground.solidAtOrBelow({64, 128, 64}).value();
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(withSphere(ground, centre, static_cast<int>(state.range(0)), 2));
}

BENCHMARK(wideTerrain)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(brushStroke)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(sphereOfRows)->Arg(8)->Arg(32)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace waywright
