#include "core/simulation/world.h"

#include "core/level/input_checks.h"
#include "core/level/places.h"
#include "core/simulation/commands.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/moving.h"
#include "core/simulation/occupying.h"
#include "core/simulation/perception.h"
#include "core/simulation/picking.h"
#include "core/simulation/steering.h"
#include "core/simulation/team_index.h"
#include "core/simulation/team_sharing.h"

namespace waywright {

namespace {

/// Its name spreads those who think seldom over the ticks.
bool thinksOnThisTick(const Turn& turn)
{
    const auto interval = static_cast<std::uint64_t>(turn.actor().game.thinkInterval);
    return interval == 1 || (static_cast<std::uint64_t>(turn.state().tick) + turn.role().lot) % interval == 0;
}

void stampFrom(std::size_t first, std::int64_t tick, Happenings* happenings)
{
    for (std::size_t i = first; happenings != nullptr && i < happenings->size(); ++i)
        (*happenings)[i].tick = tick;
}

void decide(Turn& turn, Happenings* happenings, const Witness& witness)
{
    Machine& machine = *turn.actor().machine;
    for (Sighting& sighting : turn.sightings())
        updateAwareness(turn, sighting, turn.actor().game.thinkInterval);
    for (const Event& event : machine.events()) {
        if (event.lastSeenAt == machine.tickCount() && !machine.keepsCopyOf(event))
            turn.note(Happening::Kind::EventExpired, event);
    }
    machine.openTick(turn);
    if (witness.actor == turn.self())
        witness.look(turn);
    // A transition goes before what its own exit and enter actions noted.
    std::ptrdiff_t place = happenings != nullptr ? std::ssize(*happenings) : 0;
    for (const TakenTransition& taken : machine.finishTick(turn)) {
        if (happenings != nullptr)
            happenings->emplace(happenings->begin() + place++, turn.state().tick, turn.self(),
                                Happening::Kind::Transition, taken);
    }
    if (machine.hasStopped())
        turn.cancelOrder();
}

} // namespace

void think(Turn& turn, Happenings* happenings, const Witness& witness)
{
    Machine& machine = *turn.actor().machine;
    turn.actor().walker.holdGaze(false);
    takeTeamVariables(turn.loaded(), turn.state(), turn.self());
    if (!machine.hasStarted())
        machine.start(turn);
    if (!turn.actor().tactics.picks.empty())
        tendPicks(turn);
    if (thinksOnThisTick(turn))
        decide(turn, happenings, witness);
    else
        machine.coast(turn);
    turn.settleGaze();
    reportSightings(turn.loaded(), turn.state(), turn.self());
}

World::World(std::uint64_t seed, std::shared_ptr<const LoadedLevel> loaded)
    : m_loaded(std::move(loaded)),
      m_inputs(std::make_shared<const Inputs>()), m_state{.tick = m_loaded->firstTick,
                                                          .random = Random(seed),
                                                          .actors =
                                                              std::vector<Actor>(m_loaded->roles.size()),
                                                          .scenery = m_loaded->firstScenery,
                                                          .isDoorWantedOpen = m_loaded->firstScenery->isOpen}
{
}

World::World(std::shared_ptr<const LoadedLevel> loaded, std::uint64_t seed, Inputs inputs,
             Happenings* happenings)
    : World(seed, std::move(loaded))
{
    setInputs(std::move(inputs));
    const std::size_t known = happenings != nullptr ? happenings->size() : 0;
    if (m_loaded->replay)
        m_loaded->replay->start(*this, happenings);
    else
        start(happenings);
    stampFrom(known, tick(), happenings);
}

void World::start(Happenings* happenings)
{
    // All are present first, since a variable may name one who comes later.
    for (Actor& actor : m_state.actors)
        actor.isPresent = true;
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id)
        initialiseActor(*m_loaded, m_state, id);
    m_loaded->rules->motorOf(*m_loaded, m_state, happenings)->partSpawns();
    for (Actor& actor : m_state.actors)
        actor.trail.reach(actor.walker.footing());
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        takeTeamVariables(*m_loaded, m_state, id);
        if (Turn turn(*m_loaded, m_state, id, happenings); turn.actor().machine)
            turn.actor().machine->start(turn);
    }
    spreadTeamVariables(*m_loaded, m_state);
}

void World::step(Happenings* happenings, const Witness& witness)
{
    const std::size_t known = happenings != nullptr ? happenings->size() : 0;
    if (m_loaded->replay)
        m_loaded->replay->step(*this, happenings, witness);
    else
        runTick(happenings, witness);
    stampFrom(known, tick(), happenings);
}

void World::recast(std::shared_ptr<const LoadedLevel> grown)
{
    m_loaded = std::move(grown);
    if (m_state.scenery->navigators.size() < m_loaded->passages.size())
        m_state.scenery = m_loaded->rules->rebuilt(*m_loaded, *m_state.scenery);
    const auto known = static_cast<EntityId>(m_state.actors.size());
    m_state.actors.resize(m_loaded->roles.size());
    // Views may look at those who are still to come.
    for (EntityId id = known; id < std::ssize(m_state.actors); ++id)
        initialiseActor(*m_loaded, m_state, id);
}

void World::takeFutureOf(const World& other)
{
    m_inputs = other.m_inputs;
    if (m_loaded != other.m_loaded)
        recast(other.m_loaded);
}

void World::applyInputs(Happenings* happenings)
{
    std::vector<QueuedInput> due = std::exchange(m_state.queuedInputs, {});
    for (const Input& input : std::ranges::equal_range(*m_inputs, tick(), {}, &Input::tick))
        due.push_back({m_loaded->idOf(input.actor), input});
    for (const auto& [actor, input] : due) {
        if (!input.isForDoor())
            continue;
        if (auto refusal = whyRefused(input, *m_loaded->level, structureNamesIn(m_state)))
            noteOfLevel(happenings, m_state.tick, std::move(*refusal));
        else
            m_loaded->rules->changeLevel(*m_loaded, m_state, input, happenings);
    }
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        if (const Actor& actor = m_state.actors[id];
            actor.isPresent && (actor.needsFooting || actor.walker.gamesPose()))
            regainFooting(Turn(*m_loaded, m_state, id, happenings));
    }
    m_loaded->rules->updateLevel(*m_loaded, m_state, happenings);
    for (const QueuedInput& each : due) {
        if (m_state.isPresent(each.actor) && !each.input.isForDoor()) {
            Turn turn(*m_loaded, m_state, each.actor, happenings);
            applyInput(turn, each.input);
        }
    }
}

void World::runTick(Happenings* happenings, const Witness& witness)
{
    assert(m_state.actors.size() == m_loaded->roles.size());
    if (m_state.hasDepartures)
        m_state.forgetAbsent();
    ++m_state.tick;
    m_state.searchWork = 0;
    applyInputs(happenings);
    assignPlaces(*m_loaded, m_state, happenings);

    TeamIndex teams;
    std::vector<double> strides(m_state.actors.size());
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {

        if (!m_state.actors[id].isPresent)
            continue;
        Turn turn(*m_loaded, m_state, id, happenings);
        turn.shareTeams(teams);
        steer(turn);
        if (witness.perceive)
            witness.perceive(turn);
        if (turn.actor().machine)
            think(turn, happenings, witness);
        strides[id] = turn.prepareToWalk();
    }
    spreadTeamVariables(*m_loaded, m_state);
    moveBodies(*m_loaded, m_state, strides, happenings);
}

bool World::runTo(std::int64_t target, Progress* progress)
{
    while (tick() < target && proceed(progress, tick(), target))
        step();
    return tick() >= target;
}

} // namespace waywright
