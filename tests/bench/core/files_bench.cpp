#include "core/base/random.h"
#include "core/project/project_checks.h"
#include "core/project/project_store.h"
#include "core/worlds/side/side_ground.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/fixtures.h"

#include <benchmark/benchmark.h>

namespace waywright {

namespace {

/// Adds `count` things to a project. Each of them differs from one `revision` to the next.
using ProjectFiller = void (*)(Project& project, int count, int revision);

std::string numberedName(int number)
{
    return "thing_" + std::to_string(number);
}

glm::dvec3 placeInRows(int number, int revision)
{
    return glm::ivec3(number % 100 * 4 + revision, 1, number / 100 * 4);
}

Behavior ringOfStates(const std::string& name, int count, int revision)
{
    Behavior behavior{.name = name, .variables = {{"health", 100.0}}};
    behavior.global.initial = {numberedName(0)};
    for (int i = 0; i < count; ++i) {
        behavior.global.states.push_back(
            {.name = numberedName(i),
             .execute = {{"wander", {{"radius", {std::to_string(2 + revision)}}}}},
             .transitions = {
                 {.to = {numberedName((i + 1) % count)}, .when = {"health > 5 and time_in_state > 2"}}}});
        behavior.layout[numberedName(i)].at = {i, revision};
    }
    return behavior;
}

Level levelWithFloor()
{
    VoxelEdit edit;
    edit.fill({{0, 0, 0}, {512, 1, 256}}, 1);
    return {.name = "level", .materials = testMaterials(), .voxels = std::move(edit).finish()};
}

void withStates(Project& project, int count, int revision)
{
    project.put(ringOfStates("ring", count, revision));
}

void withFiles(Project& project, int count, int revision)
{
    for (int i = 0; i < count; ++i)
        project.put(ringOfStates(numberedName(i), 4, revision));
}

void withSpawns(Project& project, int count, int revision)
{
    Level level = levelWithFloor();
    for (int i = 0; i < count; ++i)
        level.spawns.push_back({.name = numberedName(i),
                                .behavior = "ring",
                                .at = placeInRows(i, revision) + 1.5 * glm::dvec3(1, 0, 1),
                                .variables = {{"health", 50.0}}});
    project.put(ringOfStates("ring", 4, 0));
    project.put(std::move(level));
}

void withProps(Project& project, int count, int revision)
{
    Level level = levelWithFloor();
    for (int i = 0; i < count; ++i)
        level.props.push_back({.name = numberedName(i), .at = placeInRows(i, revision)});
    project.put(std::move(level));
}

void withChunks(Project& project, int count, int revision)
{
    VoxelEdit edit;
    Random random(revision);
    for (int i = 0; i < count; ++i) {
        for (int voxel = 0; voxel < 100; ++voxel)
            edit.set({i % 50 * Chunk::side + random.between(0, 63), random.between(0, 63),
                      i / 50 * Chunk::side + random.between(0, 63)},
                     1);
    }
    project.put(Level{.name = "level", .materials = testMaterials(), .voxels = std::move(edit).finish()});
}

void withShapes(Project& project, int count, int revision)
{
    Level level{.name = "level", .ground = sideGround()};
    for (int i = 0; i < count; ++i) {
        const glm::dvec2 corner(placeInRows(i, revision).x, placeInRows(i, revision).z);
        shapesToEdit(level).push_back(
            {.name = numberedName(i), .rings = {{corner, corner + glm::dvec2(2, 0), corner + 2.0}}});
    }
    project.put(std::move(level));
}

/// As an edit would, keeps the link from each level and behavior to the text that it was read from.
Project revised(const Project& loaded, const Project& next)
{
    Project project = loaded;
    for (const auto& [name, wanted] : next.levels) {
        Level level = *wanted;
        level.origin = loaded.findLevel(name)->origin;
        project.put(std::move(level));
    }
    for (const auto& [name, wanted] : next.library.behaviors) {
        Behavior behavior = *wanted;
        behavior.global.origin = loaded.findBehavior(name)->global.origin;
        project.put(std::move(behavior));
    }
    return project;
}

void saveOrThrow(ProjectStore& store, const Project& project)
{
    if (const auto saved = store.save(project); !saved)
        throw std::runtime_error(saved.error().toString());
}

void addFileTimes(ProjectFiller fill, int count, std::map<std::string, double>& milliseconds)
{
    const Scratch scratch;
    Project first;
    Project second;
    fill(first, count, 0);
    fill(second, count, 1);
    ProjectStore created(scratch.path());
    milliseconds["create"] += processorMsFor([&] { saveOrThrow(created, first); });
    ProjectStore store(scratch.path());
    Project loaded;
    milliseconds["load"] += processorMsFor([&] { loaded = store.load().value().project; });
    milliseconds["check"] += processorMsFor([&] { checkProject(loaded); });
    const Project edited = revised(loaded, second);
    milliseconds["save"] += processorMsFor([&] { saveOrThrow(store, edited); });
}

/// The two sizes take turns, so that a busy machine slows both alike. In proportion, each ratio is 10.
void tenTimesTheSize(benchmark::State& state, ProjectFiller fill, int usual)
{
    std::map<std::string, double> ofUsual;
    std::map<std::string, double> ofTenfold;
    for ([[maybe_unused]] const auto iteration : state) {
        addFileTimes(fill, usual, ofUsual);
        addFileTimes(fill, 10 * usual, ofTenfold);
    }
    for (const auto& [step, milliseconds] : ofUsual) {
        state.counters[step + "_ms"] = milliseconds / static_cast<double>(state.iterations());
        state.counters[step + "_ratio"] = ofTenfold[step] / milliseconds;
    }
}

BENCHMARK_CAPTURE(tenTimesTheSize, 300_states, withStates, 300)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(tenTimesTheSize, 500_spawns, withSpawns, 500)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(tenTimesTheSize, 500_props, withProps, 500)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(tenTimesTheSize, 250_chunks, withChunks, 250)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(tenTimesTheSize, 500_shapes, withShapes, 500)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(tenTimesTheSize, 100_files, withFiles, 100)->Iterations(3)->Unit(benchmark::kSecond);

} // namespace

} // namespace waywright
