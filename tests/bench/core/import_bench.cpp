#include "core/exchange/importers.h"
#include "core/exchange/mesh/facets.h"
#include "core/exchange/mesh/mesh_import.h"
#include "tests/bench/core/recast_peer.h"
#include "tests/support/buildings.h"
#include "tests/support/fixtures.h"

#include <Recast.h>
#include <benchmark/benchmark.h>

#include <chrono>

namespace waywright {

namespace {

/// From triangles to a detailed mesh, in the steps and with the settings of Recast's demo. Gives the number
/// of polygons.
int bakeTrianglesWithRecast(const std::vector<glm::vec3>& corners, float cell)
{
    const Agent person = personAgent();
    const auto inCells = [&](double length) { return static_cast<int>(std::lround(length / cell)); };
    const int height = inCells(person.height);
    const int climb = inCells(person.stepUp);
    const auto count = static_cast<int>(corners.size() / 3);
    std::vector<int> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    glm::vec3 low(0);
    glm::vec3 high(0);
    glm::ivec2 size(0);
    rcCalcBounds(&corners[0].x, 3 * count, &low.x, &high.x);
    rcCalcGridSize(&low.x, &high.x, cell, &size.x, &size.y);
    auto [context, field, compact, contours] = RecastWorkspace();
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                    rcFreePolyMeshDetail);
    rcCreateHeightfield(&context, *field, size.x, size.y, &low.x, &high.x, cell, cell);
    rcMarkWalkableTriangles(&context, 45, &corners[0].x, 3 * count, indices.data(), count, areas.data());
    rcRasterizeTriangles(&context, &corners[0].x, 3 * count, indices.data(), areas.data(), count, *field,
                         climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    const bool isBaked = rcBuildCompactHeightfield(&context, height, climb, *field, *compact) &&
                         rcErodeWalkableArea(&context, inCells(person.radius), *compact) &&
                         rcBuildDistanceField(&context, *compact) &&
                         rcBuildRegions(&context, *compact, 0, 8 * 8, 20 * 20) &&
                         rcBuildContours(&context, *compact, 1.3F, inCells(12), *contours) &&
                         rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
                         rcBuildPolyMeshDetail(&context, *polygons, *compact, 6 * cell, cell, *detail);
    return isBaked ? polygons->npolys : 0;
}

/// From an OBJ file to the first tick of an NPC who is sent to the far corner of the top storey.
void importBuilding(benchmark::State& state)
{
    Scratch scratch;
    const Path file = scratch.write("offices.obj", objOfBoxes(officeBlock(10, 3)));
    const SourceMesh mesh = readMesh(file).value();
    std::vector<glm::vec3> corners;
    for (const Facet& facet : facetsOf(mesh))
        std::ranges::copy(cornersOf(mesh, facet), std::back_inserter(corners));
    auto last = std::chrono::steady_clock::now();
    const auto lap = [&] {
        const auto before = std::exchange(last, std::chrono::steady_clock::now());
        return std::chrono::duration<double>(last - before).count();
    };
    std::array<double, 3> seconds{};
    for ([[maybe_unused]] auto _ : state) {
        lap();
        const Level level = importLevel(file).value();
        seconds[0] += lap();
        Run run = walkThrough(level, {5, 0, 5}, {95, 6, 95});
        run.seek(1);
        seconds[1] += lap();
        if (run.state().actors[0].walker.pathAhead().empty())
            state.SkipWithError("the NPC has no path");
        state.counters["recast_polygons"] =
            bakeTrianglesWithRecast(corners, static_cast<float>(level.scale.size));
        seconds[2] += lap();
    }
    state.counters["import_s"] = {seconds[0], benchmark::Counter::kAvgIterations};
    state.counters["navigation_s"] = {seconds[1], benchmark::Counter::kAvgIterations};
    state.counters["recast_s"] = {seconds[2], benchmark::Counter::kAvgIterations};
    state.counters["against_recast"] = (seconds[0] + seconds[1]) / seconds[2];
}

BENCHMARK(importBuilding)->Unit(benchmark::kSecond)->Iterations(3);

} // namespace

} // namespace waywright
