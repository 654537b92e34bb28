#include "core/debugger/player_standing.h"

#include "core/debugger/sense_fields.h"
#include "core/simulation/sense_context.h"

#include <set>

namespace waywright {
namespace {

bool isDeciding(const WorldState& state, EntityId npc)
{
    return state.isPresent(npc) && state.actors[npc].machine && !state.actors[npc].machine->hasStopped();
}

void addEventsAwaitedNow(std::set<Symbol>& events, const Machine& machine)
{
    for (const CompiledTransition& transition : machine.program().transitions) {
        if (transition.event != Symbol::Empty && machine.isActive(transition.source))
            events.insert(transition.event);
    }
}

bool movesDoor(const Scenery& scenery, const std::string& event)
{
    for (std::size_t index = 0; index < scenery.doors.size(); ++index) {
        const std::optional<Door>& door = scenery.doors[index].door;
        if (door && (scenery.isOpen[index] ? door->closesOn : door->opensOn) == event)
            return true;
    }
    return false;
}

std::vector<PlayerStanding::Goal> goalsIn(const World& world)
{
    const WorldState& state = world.state();
    if (world.loaded().zonesWithEvents.empty())
        return {};
    std::set<Symbol> ofAllies;
    std::set<Symbol> ofOthers;
    std::vector<const Machine*> allies;
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (!isDeciding(state, id))
            continue;
        const bool isAlly = isAllyOfPlayer(world, id);
        addEventsAwaitedNow(isAlly ? ofAllies : ofOthers, *state.actors[id].machine);
        if (isAlly)
            allies.push_back(&*state.actors[id].machine);
    }
    std::vector<PlayerStanding::Goal> goals;
    for (const Zone* zone : world.loaded().zonesWithEvents) {
        if (!zone->team.empty() && zone->team != world.loaded().roles[state.player].spawn->team)
            continue;
        const auto isIn = [&](const std::set<Symbol>& awaited) {
            return zone->tellsEveryone && awaited.contains(symbolOf(zone->event));
        };
        // One that an ally awaits only in another state is a main goal whose time has not come.
        const auto awaitsIt = [&](const Machine* ally) { return ally->awaits(symbolOf(zone->event)); };
        const PlayerStanding::Goal goal{*zone, isIn(ofAllies), movesDoor(*state.scenery, zone->event)};
        if (goal.isAwaitedByAlly ||
            ((goal.movesDoor || isIn(ofOthers)) && std::ranges::none_of(allies, awaitsIt)))
            goals.push_back(goal);
    }
    return goals;
}

double alertnessToPlayer(const World& world, EntityId npc)
{
    const std::vector<Sighting>& sightings = world.state().actors[npc].sightings;
    const auto known = std::ranges::find(sightings, world.state().player, &Sighting::entity);
    if (known == sightings.end())
        return 0;
    const double alertness = known->meter.front() > 0        ? known->awareness
                             : known->seenAt == world.tick() ? 1
                                                             : 0;
    // A meter runs on while no active state reads it, as in one who is knocked out.
    return alertness > 0 && !senseFieldsOf(world, npc).cones.empty() ? alertness : 0;
}

/// The history has the events that entering raised, and so zones that share an event count as one.
void noteZonesEntered(PlayerStanding& standing, const Run& run, std::int64_t recently)
{
    std::set<Symbol> raised;
    for (const std::uint32_t place : run.history().laneOf(run.state().player, 0, run.tick())) {
        const Happening& happening = run.history().all()[place];
        const auto* raising = std::get_if<Raising>(&happening.detail);
        if (raising == nullptr || !raised.insert(raising->name).second || happening.tick < recently)
            continue;
        const auto& zones = run.loaded().zonesWithEvents;
        const auto zone =
            std::ranges::find(zones, raising->name, [](const Zone* each) { return symbolOf(each->event); });
        if (zone != zones.end())
            standing.zonesEntered.push_back((*zone)->name);
    }
}

} // namespace

bool isAllyOfPlayer(const World& world, EntityId npc)
{
    const std::vector<Role>& roles = world.loaded().roles;
    const EntityId player = world.state().player;
    return player != nobody && npc != player && roles[npc].team != Symbol::Empty &&
           roles[npc].team == roles[player].team;
}

PlayerStanding standingOf(const Run& run)
{
    const World& world = run.now();
    const EntityId player = world.state().player;
    PlayerStanding standing{.health = healthOf(world.loaded(), world.state(), player),
                            .fullHealth = run.startingState().isPresent(player)
                                              ? healthOf(world.loaded(), run.startingState(), player)
                                              : Actor().health};
    if (standing.health > 0)
        standing.goals = goalsIn(world);
    const std::int64_t recently = run.tick() - world.loaded().ticksIn(PlayerStanding::secondsOfNews);
    noteZonesEntered(standing, run, recently);
    for (const Happening& happening : run.history().between(recently, run.tick())) {
        if (happening.kind != Happening::Kind::Logged || isAllyOfPlayer(world, happening.actor))
            continue;
        std::erase_if(standing.overheard,
                      [&](const PlayerStanding::Line& line) { return line.speaker == happening.actor; });
        standing.overheard.push_back({happening.actor, std::get<std::string>(happening.detail)});
    }
    const Happening* latest = nullptr;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        if (isAllyOfPlayer(world, id)) {
            const Happening* line = run.history().latest(Happening::Kind::Logged, id, run.tick());
            latest = line != nullptr && (latest == nullptr || line->tick >= latest->tick) ? line : latest;
        } else if (id != player && isDeciding(world.state(), id)) {
            standing.alertness = std::max(standing.alertness, alertnessToPlayer(world, id));
        }
    }
    if (latest != nullptr)
        standing.briefing = {latest->actor, std::get<std::string>(latest->detail)};
    return standing;
}

EntityId whoHasEndedPlay(const World& world)
{
    const WorldState& state = world.state();
    if (!state.isPresent(state.player))
        return nobody;
    if (healthOf(world.loaded(), state, state.player) <= 0)
        return state.player;
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (isAllyOfPlayer(world, id) && state.isPresent(id) && state.actors[id].machine &&
            state.actors[id].machine->hasStopped() && healthOf(world.loaded(), state, id) > 0)
            return id;
    }
    return nobody;
}

} // namespace waywright
