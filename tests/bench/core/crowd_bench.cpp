#include "tests/bench/core/recast_peer.h"
#include "tests/bench/stopwatch.h"
#include "tests/support/crowds.h"
#include "tests/support/worlds.h"

#include <DetourCrowd.h>
#include <benchmark/benchmark.h>
#include <numeric>

namespace waywright {
namespace {

/// As the table has it, an NPC stands idle once it is there.
constexpr const char* idlerBehavior =
    "variables: {goal: [0, 0, 0]}\ninitial: go\n"
    "states: {go: {enter: [move_to: goal], criteria: arrived, next: there}, there: {}}";
constexpr double reachOfArrival = 0.75;

/// DetourCrowd with the high-quality avoidance of Recast's demo.
class DetourCrowdPeer {
public:
    explicit DetourCrowdPeer(const Level& level)
    {
        m_detour.load(RecastBake(RecastFloor(level), 1.3F, 12));
        m_crowd.init(static_cast<int>(level.spawns.size()), 0.4F, &m_detour.mesh());
        dtObstacleAvoidanceParams avoidance = *m_crowd.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 7;
        avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
        m_crowd.setObstacleAvoidanceParams(0, &avoidance);
        const dtCrowdAgentParams body{.radius = 0.4F,
                                      .height = 2,
                                      .maxAcceleration = 8,
                                      .maxSpeed = 3,
                                      .collisionQueryRange = 4.8F,
                                      .pathOptimizationRange = 12,
                                      .separationWeight = 2,
                                      .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                                                     DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE};
        const glm::vec3 reach(0.5, 2, 0.5);
        for (const Spawn& spawn : level.spawns) {
            const glm::vec3 start = spawn.at;
            glm::vec3& goal = m_goals.emplace_back(goalOf(spawn));
            dtPolyRef polygon = 0;
            glm::vec3 nearest = goal;
            m_crowd.getNavMeshQuery()->findNearestPoly(&goal.x, &reach.x, m_crowd.getFilter(0), &polygon,
                                                       &nearest.x);
            m_crowd.requestMoveTarget(m_crowd.addAgent(&start.x, &body), polygon, &nearest.x);
        }
    }

    void step() { m_crowd.update(1.0F / 30, nullptr); }

    int countArrived()
    {
        int count = 0;
        for (int id = 0; id < std::ssize(m_goals); ++id) {
            const float* at = m_crowd.getAgent(id)->npos;
            count += std::hypot(at[0] - m_goals[id].x, at[2] - m_goals[id].z) <= reachOfArrival ? 1 : 0;
        }
        return count;
    }

private:
    DetourPeer m_detour;
    dtCrowd m_crowd;
    std::vector<glm::vec3> m_goals;
};

std::shared_ptr<const LoadedLevel> loadedOnThreads(const Project& project, int threads = 1)
{
    const auto loaded = std::make_shared<LoadedLevel>(*loadedLevelOf(project));
    loaded->threads = threads;
    return loaded;
}

/// Each row of the table for its seconds. The two take turns, a simulated second at a time.
void crowdAgainstDetour(benchmark::State& state)
{
    double product = 1;
    for ([[maybe_unused]] auto iteration : state) {
        for (const CrowdBenchmark& row : crowdBenchmarks) {
            const auto map = mapOf(row);
            if (!map)
                return state.SkipWithError("The reference data is missing.");
            const Project project = crowdOn(*map, row.count, 1, idlerBehavior);
            const auto loaded = loadedOnThreads(project);
            DetourCrowdPeer peer(*loaded->level);
            std::optional<World> world;
            double ours = processorMsFor([&] { world.emplace(loaded, 1); });
            double theirs = 0;
            for (int second = 1; second <= row.seconds; ++second) {
                ours += processorMsFor([&] { world->runTo(loaded->ticksIn(second)); });
                theirs += processorMsFor([&] {
                    for (int tick = 0; tick < 30; ++tick)
                        peer.step();
                });
            }
            const std::string name = std::string(row.map).substr(0, 4);
            state.counters[name + "_detour/ours"] = theirs / ours;
            state.counters[name + "_ms"] = ours;
            state.counters[name + "_arrived"] =
                static_cast<double>(std::ranges::count_if(loaded->roles, [&](const Role& role) {
                    return glm::distance(world->state().actors[loaded->idOf(role.name)].walker.position(),
                                         goalOf(*role.spawn)) <= reachOfArrival;
                }));
            state.counters[name + "_arrived_detour"] = peer.countArrived();
            product *= theirs / ours;
        }
    }
    state.counters["detour/ours"] = std::pow(product, 1.0 / crowdBenchmarks.size());
}

/// One row with 20 seeds, each until all are at rest on their goals. An overlap is an error.
void crowdArrival(benchmark::State& state)
{
    constexpr int seeds = 20;
    const CrowdBenchmark& row = crowdBenchmarks.at(state.range(0));
    const auto map = mapOf(row);
    state.SetLabel(row.map);
    for ([[maybe_unused]] auto iteration : state) {
        for (int seed = 1; seed <= seeds; ++seed) {
            if (!map)
                return state.SkipWithError("The reference data is missing.");
            World world(loadedOnThreads(crowdOn(*map, row.count, seed)), 1);
            if (const std::string fault = faultOnTheWay(world, 600); !fault.empty())
                return state.SkipWithError(fault.c_str());
            const double seconds = static_cast<double>(world.tick()) / 30;
            state.counters["mean_s"] += seconds / seeds;
            state.counters["worst_s"] = std::max(state.counters["worst_s"].value, seconds);
        }
    }
}

void crowdArrivalOnRandomLevels(benchmark::State& state)
{
    constexpr int levels = 2000;
    for ([[maybe_unused]] auto iteration : state) {
        for (int seed = 1; seed <= levels; ++seed) {
            Random random(seed);
            World world(loadedOnThreads(randomCrowd(random)), 1);
            state.counters["failed"] += faultOnTheWay(world, 300).empty() ? 0 : 1;
        }
    }
    state.counters["levels"] = levels;
}

enum Scene { OpenField, Hunt, Doorway };

/// There are nine square units for each NPC, however many there are.
Project sceneOf(Scene scene, int count)
{
    const int side = static_cast<int>(3 * std::sqrt(count));
    Level field = *lawnWith(goerBehavior).findLevel("lawn");
    VoxelEdit edit;
    edit.fill({{0, 0, 0}, {side, 1, side}}, 1);
    field.voxels = std::move(edit).finish();
    Project project = crowdOn(field, count, 1,
                              scene != Hunt ? goerBehavior
                                            : "variables: {goal: [0, 0, 0]}\ninitial: go\n"
                                              "states: {go: {enter: [move_to: goal], criteria: "
                                              "\"distance(nearest('crowd')) < 0.1\", next: met}, met: {}}");
    if (scene != Doorway)
        return project;
    Level level = *project.findLevel("lawn");
    VoxelEdit rooms(level.voxels);
    rooms.fill({{side, 0, 0}, {2 * side + 1, 1, side}}, 1);
    rooms.fill({{side, 1, 0}, {side + 1, 5, side}}, 1);
    rooms.fill({{side, 1, side / 2}, {side + 1, 5, side / 2 + 2}}, air);
    level.voxels = std::move(rooms).finish();
    for (Spawn& spawn : level.spawns)
        spawn.variables[0].value = goalOf(spawn) + glm::dvec3(side + 1, 0, 0);
    project.put(level);
    return project;
}

/// What a tick costs with ten times as many on the move, over the first 3 s; at the doorway, 10 s. The sizes
/// take turns, and each second counts at its quickest of five.
void crowdGrowth(benchmark::State& state)
{
    constexpr int turns = 5;
    const auto scene = static_cast<Scene>(state.range(0));
    state.SetLabel(std::array{"open field", "each asks for the nearest", "one doorway"}[scene]);
    std::vector<World> worlds;
    for (const int count : {100, 1000, 10000})
        worlds.emplace_back(loadedOnThreads(sceneOf(scene, count)), 1);
    std::array<double, 3> milliseconds{};
    std::array<double, 3> walkers{};
    for ([[maybe_unused]] auto iteration : state) {
        for (int tick = 30; tick <= (scene == Doorway ? 300 : 90); tick += 30) {
            std::array quickest{HUGE_VAL, HUGE_VAL, HUGE_VAL};
            for (std::size_t run = 0; run < turns * worlds.size(); ++run) {
                World copy = worlds[run % 3];
                quickest[run % 3] = std::min(quickest[run % 3], processorMsFor([&] { copy.runTo(tick); }));
            }
            for (std::size_t i = 0; i < worlds.size(); ++i) {
                milliseconds[i] += quickest[i];
                for (; worlds[i].tick() < tick; worlds[i].step())
                    walkers[i] += static_cast<double>(
                        std::ranges::count(worlds[i].state().actors, false, &Actor::hasArrived));
            }
        }
    }
    const auto costOfOne = [&](std::size_t i) { return milliseconds[i] / walkers[i]; };
    state.counters["1000/100"] = 10 * costOfOne(1) / costOfOne(0);
    state.counters["10000/1000"] = 10 * costOfOne(2) / costOfOne(1);
    state.counters["us_an_npc_of_10000"] = 1000 * costOfOne(2);
}

/// 1,000 on den520d are sent off on one tick. Each tick counts at its quickest of five runs.
void crowdSentAtOnce(benchmark::State& state)
{
    const auto map = mapOf(crowdBenchmarks.back());
    std::vector<double> ticks(300, HUGE_VAL);
    for ([[maybe_unused]] auto iteration : state) {
        if (!map)
            return state.SkipWithError("The reference data is missing.");
        const auto loaded =
            loadedOnThreads(crowdOn(*map, 1000, 1,
                                    "variables: {goal: [0, 0, 0]}\ninitial: wait\nstates: {wait: {criteria: "
                                    "true, next: go}, go: {enter: [move_to: goal]}}"));
        World world(loaded, 1);
        for (double& tick : ticks) {
            tick = std::min(tick, millisecondsOf([&] { world.step(); }));
            if (std::ranges::any_of(world.state().actors,
                                    [](const Actor& actor) { return actor.order.awaitsSearch; }))
                state.counters["all_under_way_s"] = static_cast<double>(world.tick() + 1) / 30;
        }
    }
    state.counters["worst/mean"] =
        std::ranges::max(ticks) / (std::accumulate(ticks.begin(), ticks.end(), 0.0) / 300);
}

void crowdOnTwoThreads(benchmark::State& state)
{
    const Project project = sceneOf(OpenField, 5000);
    std::array worlds{World(loadedOnThreads(project, 1), 1), World(loadedOnThreads(project, 2), 1)};
    std::array<double, 2> milliseconds{};
    for ([[maybe_unused]] auto iteration : state) {
        for (int tick = 10; tick <= 600; tick += 10) {
            for (std::size_t i = 0; i < worlds.size(); ++i)
                milliseconds[i] += millisecondsOf([&] { worlds[i].runTo(tick); });
        }
    }
    if (worlds[0].state().hash() != worlds[1].state().hash())
        return state.SkipWithError("The hashes differ.");
    state.counters["one/two"] = milliseconds[0] / milliseconds[1];
    state.counters["tick_ms"] = milliseconds[0] / 600;
}

BENCHMARK(crowdAgainstDetour)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(crowdArrival)->DenseRange(0, crowdBenchmarks.size() - 1)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(crowdArrivalOnRandomLevels)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(crowdGrowth)->DenseRange(OpenField, Doorway)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(crowdSentAtOnce)->Iterations(5)->Unit(benchmark::kSecond);
BENCHMARK(crowdOnTwoThreads)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace waywright
