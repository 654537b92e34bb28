#include "core/simulation/simulation.h"

#include "core/base/named.h"
#include "core/geometry/heading.h"
#include "core/simulation/perception.h"
#include "core/simulation/route_following.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Actor spawnActor(const World& world, const Role& role)
{
    const Spawn& spawn = *role.spawn;
    Actor actor{.walker = Walker(role.navigator->standingPoint(spawn.at).value_or(spawn.at),
                                 directionOfHeading(spawn.facing))};
    if (!role.program) {
        if (const Variable* health = findNamed(spawn.variables, "health"))
            actor.health = std::get<double>(health->value);
        return actor;
    }
    actor.machine.emplace(role.program);
    for (const CompiledVariable& variable : role.program->variables) {
        const Variable* own = findNamed(spawn.variables, variable.name);
        actor.machine->setVariable(variable, world.valueOf(own != nullptr ? own->value : variable.initial));
    }
    return actor;
}

void steerWithoutBehavior(Turn& turn, std::span<const SendInput> inputs)
{
    Actor& actor = turn.actor();
    for (const SendInput& input : inputs) {
        if (input.tick == turn.state().tick && input.actor == turn.role().spawn->name) {
            actor.wasSent = true;
            turn.cancelOrder();
            turn.order(Program::global, Value::ofPosition(input.to), 1);
        }
    }
    if (actor.health <= 0)
        turn.cancelOrder();
    else if (!actor.wasSent && turn.role().route != nullptr)
        followRoute(turn, *turn.role().route, Program::global, 1, actor.routeMemory);
}

} // namespace

SimulationState startSimulation(const World& world, std::uint64_t seed, Happenings& happenings)
{
    SimulationState state{.random = Random(seed)};
    for (const Role& role : world.roles)
        state.actors.push_back(spawnActor(world, role));
    for (EntityId id = 0; id < static_cast<EntityId>(state.actors.size()); ++id) {
        if (Turn turn(world, state, id, happenings); turn.actor().machine)
            turn.actor().machine->start(turn);
    }
    return state;
}

void stepSimulation(const World& world, SimulationState& state, std::span<const SendInput> inputs,
                    Happenings& happenings)
{
    constexpr double turnedDegreesASecond = 540;
    const double leastCosine = std::cos(glm::radians(std::min(180.0, turnedDegreesASecond / world.tickRate)));
    ++state.tick;
    for (EntityId id = 0; id < static_cast<EntityId>(state.actors.size()); ++id) {
        Turn turn(world, state, id, happenings);
        Actor& actor = turn.actor();
        if (!actor.machine) {
            steerWithoutBehavior(turn, inputs);
        } else {
            updateAwareness(turn);
            // It goes before what its own exit and enter actions noted.
            const auto place = static_cast<std::ptrdiff_t>(happenings.size());
            if (const TakenTransition* taken = actor.machine->tick(turn))
                happenings.insert(happenings.begin() + place,
                                  {state.tick, id, Happening::Kind::Transition, *taken});
            if (actor.machine->hasStopped())
                turn.cancelOrder();
        }
        turn.walk();
        actor.walker.turn(leastCosine);
    }
}

std::string describe(const Happening& happening, const World& world)
{
    if (happening.kind != Happening::Kind::Transition)
        return happening.text;
    const Program& program = *world.roles[happening.actor].program;
    const TakenTransition& taken = happening.transition;
    return fmt::format("{} → {}: {}", program.statePaths[taken.from], program.statePaths[taken.to],
                       program.transitionLabels[taken.transition]);
}

} // namespace waywright
