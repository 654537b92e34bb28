#include "tests/support/side_worlds.h"

#include "core/level/templates.h"
#include "core/worlds/side/side_kind.h"
#include "core/worlds/side/side_motion.h"
#include "tests/support/fixtures.h"
#include "tests/support/side_views.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

#include <algorithm>

namespace waywright {

namespace {

bool shapeMeetsBox(const SideShape& shape, const glm::dvec2& low, const glm::dvec2& high)
{
    const std::array box{rectangleRing(low, high)};
    const std::vector<FlatSegment> sides = segmentsOf(box);
    return isInsideRings(shape.rings, low) ||
           std::ranges::any_of(segmentsOf(shape.rings), [&](const FlatSegment& edge) {
               const auto hit = nearestHit(edge.from, edge.to - edge.from, sides);
               return isInsideRings(box, edge.from) || (hit && hit->distance <= 1);
           });
}

} // namespace

Project sideViewWith(const std::string& yaml, const std::function<void(Level&, Agent&)>& change)
{
    Project project;
    project.put(behaviorFrom(yaml).value());
    Level level = starterSideView("side");
    level.spawns = {{.name = "npc", .behavior = "test", .at = {2, 0, 0}},
                    {.name = "player", .at = {12, 0, 0}}};
    Agent agent = jumperAgent();
    if (change)
        change(level, agent);
    project.settings.agents = {
        agent, {.name = "bat", .radius = 0.3, .height = 0.6, .speed = 5, .gait = {.flies = true}}};
    project.put(level);
    return project;
}

std::pair<Project, Inputs> randomSideRun(Random& random, std::int64_t ticks)
{
    Project project = randomProject(random);
    Inputs inputs = randomInputs(project, ticks, random);
    SideSource source = randomSideView(random, 9);
    for (int index = 0; SideShape & shape : source.shapes)
        shape.name = "shape" + std::to_string(index++);
    const BodySpace space(source.shapes, source.mover);
    const auto somewhere = [&] { return glm::dvec3(space.pointOf(randomSpanPoint(space, random)), 0); };

    const Agent agent{.name = "quick",
                      .radius = source.mover.width / 2,
                      .height = source.mover.height,
                      .speed = source.mover.speed,
                      .gait = source.mover.gait};
    std::vector<Agent>& agents = project.settings.agents = {agent, agent, agent};
    agents[1].name = "dim";
    agents[1].pursuit = {Pursuit::Strategy::Closest, 2, 0.3};
    agents[2].name = "flyer";
    agents[2].gait.flies = true;
    project.settings.tickRate = std::array{30, 25, 100}[random.between(0, 2)];

    const Level& voxels = *project.levels.begin()->second;
    Level level{.name = voxels.name,
                .agent = agent.name,
                .spawns = voxels.spawns,
                .routes = voxels.routes,
                .zones = {{"yard", {{0, 0, -1}, {8, 9, 1}}}},
                .ground = sideGround(source.shapes)};
    for (Spawn& spawn : level.spawns) {
        spawn.at = somewhere();
        spawn.agent = agents[random.between(0, 2)].name;
    }
    for (Waypoint& waypoint : level.routes.front().waypoints)
        waypoint.at = somewhere();
    for (Input& input : inputs) {
        input.to = somewhere();
        if (input.kind == Input::Kind::Set || input.kind == Input::Kind::Walk) {
            input = {input.tick, Input::Kind::Hold, input.actor};
            input.run = random.between(-1, 1);
            input.climb = random.between(-1, 1);
            input.jumps = random.between(0, 1) == 1;
        }
    }
    project.put(std::move(level));
    return {project, inputs};
}

std::string faultInSideTick(const World& before, const World& after)
{
    constexpr double slack = 0.02;
    const LoadedLevel& loaded = after.loaded();
    const double seconds = std::ceil(60 / loaded.tickRate) / 60;
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        const Agent& agent = loaded.roles[id].agent;
        const SideBody& body = motionOf(after.state().actors[id]).body;
        const glm::dvec2 at = after.state().actors[id].walker.position();
        const glm::dvec2 moved = glm::abs(at - glm::dvec2(before.state().actors[id].walker.position()));
        const auto fault = [&](std::string_view what) {
            return fmt::format("tick {}: {} {} at {}, {}", after.tick(), loaded.nameOf(id), what, at.x, at.y);
        };
        // No level here is 50 high.
        if (moved.x > agent.speed * seconds + slack ||
            moved.y > std::sqrt(2 * agent.gait.gravity * 50) * seconds)
            return fault("has been teleported");
        bool isHeld = body.isInAir();
        for (const SideShape& shape : shapesIn(*loaded.level)) {
            if (shape.kind == SideShape::Kind::Solid &&
                shapeMeetsBox(shape, at + glm::dvec2(slack - agent.radius, slack),
                              at + glm::dvec2(agent.radius, agent.height) - slack))
                return fault("is in a solid");
            // Hands can hold a ladder.
            const glm::dvec2 reach(agent.radius, shape.kind == SideShape::Kind::Ladder ? agent.height : 0);
            isHeld = isHeld ||
                     (shape.kind != SideShape::Kind::Hazard &&
                      shapeMeetsBox(shape, at - glm::dvec2(agent.radius, 0) - slack, at + reach + slack));
        }
        if (!isHeld)
            return fault("stands on nothing");
    }
    return {};
}

} // namespace waywright
