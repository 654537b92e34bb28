#pragma once

#include "core/base/random.h"
#include "core/simulation/world.h"

namespace waywright {

/// Its order stands to the end, so it goes back to its goal whenever it has had to make way.
constexpr const char* goerBehavior =
    "variables: {goal: [0, 0, 0]}\ninitial: go\nstates: {go: {enter: [move_to: goal]}}";

/// One who has `goerBehavior`.
Spawn goerFrom(const glm::dvec3& from, const glm::dvec3& to, const std::string& agent = {});

/// A row of the table of crowds in the reference data.
struct CrowdBenchmark {
    const char* map;
    int count;
    int seconds;
};

constexpr std::array<CrowdBenchmark, 6> crowdBenchmarks{{{"room-32-32-4", 150, 180},
                                                         {"maze-32-32-2", 100, 240},
                                                         {"random-32-32-20", 200, 120},
                                                         {"warehouse-10-20-10-2-1", 300, 240},
                                                         {"empty-48-48", 500, 30},
                                                         {"den520d", 1000, 60}}};

/// Nothing where the reference data is missing.
std::optional<Level> mapOf(const CrowdBenchmark& row);

/// Each goes from a random free cell to a random one of its own.
Project crowdOn(const Level& map, int count, std::uint64_t seed, const std::string& behavior = goerBehavior);

/// Rooms with doors, turned props and a terrace with links, and radii from 0.3 to 1.5. Each NPC could get to
/// its goal if they went one at a time, in order.
Project randomCrowd(Random& random);

glm::dvec3 goalOf(const Spawn& goer);

/// Names two living bodies that overlap, by testing every pair that is near along x. Those on a link may pass
/// each other.
std::optional<std::string> overlapIn(const World& world);

/// Names one who is inside a prop that should stop it, by testing points all over its body.
std::optional<std::string> trespassIn(const World& world);

/// How many are not at rest within `reach` of their goals.
int countAway(const World& world, double reach);

/// Runs until all are at rest within `reach` of their goals. Gives what went wrong, or nothing.
std::string faultOnTheWay(World& world, double seconds, double reach = 1e-2);

} // namespace waywright
