#include "core/simulation/simulation.h"

#include "core/base/named.h"
#include "core/level/input_checks.h"
#include "core/level/places.h"
#include "core/simulation/doors.h"
#include "core/simulation/perception.h"
#include "core/simulation/planet/building.h"
#include "core/simulation/steering.h"
#include "core/simulation/tape/playback.h"
#include "core/simulation/terrain.h"

#include <fmt/core.h>

namespace waywright {
namespace {

Actor spawnActor(const World& world, const Role& role)
{
    const Spawn& spawn = *role.spawn;
    const glm::dvec3 point = worldPointOf(*world.level, spawn.at);
    Actor actor{.walker = world.terrain->walkerAt(role.navigator->standingPoint(point).value_or(point),
                                                  directionOfHeadingAt(*world.level, point, spawn.facing))};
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

void raiseEventsOfZonesEntered(const Turn& turn, const glm::dvec3& before)
{
    for (const Zone* zone : turn.world().zonesWithEvents) {
        if (!isWithin(turn.level(), *zone, turn.actor().walker.position()) ||
            isWithin(turn.level(), *zone, before) ||
            (!zone->team.empty() && zone->team != turn.role().spawn->team))
            continue;
        const Event event = turn.eventNamed(symbolOf(zone->event));
        announceToDoors(turn.state(), event.name);
        turn.announce(event, zone->tellsEveryone);
    }
}

void walk(const Turn& turn, Traffic& traffic)
{
    constexpr double patientSeconds = 2;
    Actor& actor = turn.actor();
    const glm::dvec3 before = actor.walker.position();
    traffic.walk(turn.self(), turn.prepareToWalk());
    raiseEventsOfZonesEntered(turn, before);
    // Off the grid the footing moves on every tick, and in a side view it would leave out the jumps.
    actor.trail.reach(actor.side ? actor.walker.position() : actor.walker.footing(),
                      turn.level().hasVoxels() ? 0 : 1);
    const bool hasFailed = actor.walker.status() == Walker::Status::Failed;
    const bool isHeldUp =
        (hasFailed || actor.walker.status() == Walker::Status::Walking) && actor.walker.position() == before;
    actor.ticksHeldUp = isHeldUp ? actor.ticksHeldUp + 1 : 0;
    if (isHeldUp && actor.ticksHeldUp == turn.world().ticksIn(patientSeconds))
        turn.note(Happening::Kind::Stuck,
                  fmt::format("is stuck at {}: for {} s it has {}",
                              describePoint(turn.level(), actor.walker.footing()), patientSeconds,
                              hasFailed ? "had no path" : "not moved along its path"));
}

void applyToScenery(const World& world, SimulationState& state, const Input& input, Happenings* happenings)
{
    if (auto refusal = whyRefused(input, *world.level, structureNamesIn(state)))
        noteOfLevel(happenings, state.tick, std::move(*refusal));
    else if (input.kind == Input::Kind::Build || input.kind == Input::Kind::Remove)
        applyStructureInput(world, state, input, happenings);
    else
        applyDoorInput(world, state, input);
}

} // namespace

void think(Turn& turn, Happenings* happenings, const Witness& witness)
{
    Machine& machine = *turn.actor().machine;
    for (Sighting& sighting : turn.sightings())
        updateAwareness(turn, sighting);
    for (const Event& event : machine.events()) {
        if (event.lastSeenAt == machine.tickCount())
            turn.note(Happening::Kind::EventExpired, event);
    }
    machine.openTick(turn);
    if (witness.actor == turn.self())
        witness.look(turn);
    // A transition goes before what its own exit and enter actions noted.
    const std::ptrdiff_t place = happenings != nullptr ? std::ssize(*happenings) : 0;
    if (const TakenTransition* taken = machine.finishTick(turn); taken != nullptr && happenings != nullptr)
        happenings->emplace(happenings->begin() + place, turn.state().tick, turn.self(),
                            Happening::Kind::Transition, *taken);
    if (machine.hasStopped())
        turn.cancelOrder();
}

Simulation::Simulation(std::shared_ptr<const World> world, std::uint64_t seed, Inputs inputs,
                       Happenings* happenings)
    : m_world(std::move(world)), m_state{.random = Random(seed),
                                         .scenery = m_world->firstScenery,
                                         .isDoorWantedOpen = m_world->firstScenery->isOpen}
{
    setInputs(std::move(inputs));
    for (const Role& role : m_world->roles)
        m_state.actors.push_back(spawnActor(*m_world, role));
    if (m_world->tape) {
        playTape(*m_world, m_state, happenings, {});
        return;
    }
    m_world->terrain->trafficOf(*m_world, m_state, happenings)->partSpawns();
    for (Actor& actor : m_state.actors)
        actor.trail.reach(actor.walker.footing());
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        if (Turn turn(*m_world, m_state, id, happenings); turn.actor().machine)
            turn.actor().machine->start(turn);
    }
}

void Simulation::step(Happenings* happenings, const Witness& witness)
{
    constexpr double turnedDegreesASecond = 540;
    const double leastCosine =
        std::cos(glm::radians(std::min(180.0, turnedDegreesASecond / m_world->tickRate)));
    ++m_state.tick;
    if (m_world->tape) {
        playTape(*m_world, m_state, happenings, witness);
        return;
    }
    const auto due = std::ranges::equal_range(*m_inputs, tick(), {}, &Input::tick);
    for (const Input& input : due) {
        if (input.isForDoor())
            applyToScenery(*m_world, m_state, input, happenings);
    }
    moveDoors(*m_world, m_state, happenings);
    raiseBuildings(*m_world, m_state, happenings);
    for (const Input& input : due) {
        if (const EntityId id = m_world->idOf(input.actor); id != nobody && !input.isForDoor()) {
            Turn turn(*m_world, m_state, id, happenings);
            applyInput(turn, input);
        }
    }
    const std::unique_ptr<Traffic> traffic = m_world->terrain->trafficOf(*m_world, m_state, happenings);
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        Turn turn(*m_world, m_state, id, happenings);
        steer(turn);
        if (witness.perceive)
            witness.perceive(turn);
        if (turn.actor().machine)
            think(turn, happenings, witness);
        walk(turn, *traffic);
        turn.actor().walker.turn(leastCosine);
    }
}

bool Simulation::runTo(std::int64_t target, Progress* progress)
{
    while (tick() < target && proceed(progress, tick(), target))
        step();
    return tick() >= target;
}

} // namespace waywright
