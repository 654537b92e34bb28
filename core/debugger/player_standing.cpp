#include "core/debugger/player_standing.h"

#include "core/debugger/sense_fields.h"
#include "core/simulation/sense_context.h"

#include <set>

namespace waywright {
namespace {

constexpr double secondsOfNews = 3;
constexpr double longestRead = 12;

double secondsToRead(const std::string& line)
{
    constexpr double lettersASecond = 13;
    return std::clamp(static_cast<double>(line.size()) / lettersASecond, secondsOfNews, longestRead);
}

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

/// The history has the events that entering raised, and so zones that share an event count as one.
void noteZonesEntered(PlayerStanding& standing, const Run& run, std::int64_t recently)
{
    const auto eventAt = [&](std::uint32_t place) {
        const auto* raising = std::get_if<Raising>(&run.history().all()[place].detail);
        return raising != nullptr ? raising->name : Symbol::Empty;
    };
    const auto lane = run.history().laneOf(run.state().player, 0, run.tick());
    const auto& zones = run.loaded().zonesWithEvents;
    for (const std::uint32_t place : run.history().laneOf(run.state().player, recently, run.tick())) {
        const Symbol event = eventAt(place);
        const auto zone =
            std::ranges::find(zones, event, [](const Zone* each) { return symbolOf(each->event); });
        if (zone != zones.end() && *std::ranges::find(lane, event, eventAt) == place)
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

std::vector<PlayerStanding::Line> recentLinesOf(const Run& run)
{
    std::vector<PlayerStanding::Line> lines;
    std::set<EntityId> speakers;
    const auto recent = run.history().between(run.tick() - run.loaded().ticksIn(longestRead), run.tick());
    for (auto next = recent.end(); next != recent.begin();) {
        const Happening& happening = *--next;
        if (happening.kind != Happening::Kind::Logged || !speakers.insert(happening.actor).second)
            continue;
        const auto& text = std::get<std::string>(happening.detail);
        if (run.tick() - happening.tick <= run.loaded().ticksIn(secondsToRead(text)))
            lines.push_back({happening.actor, text});
    }
    std::ranges::reverse(lines);
    return lines;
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
    noteZonesEntered(standing, run, run.tick() - world.loaded().ticksIn(secondsOfNews));
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        if (!isAllyOfPlayer(world, id)) {
            if (id != player && isDeciding(world.state(), id))
                standing.alertness = std::max(standing.alertness, alertnessToPlayer(world, id));
        } else if (!standing.briefing) {
            if (const Happening* line = run.history().latest(Happening::Kind::Logged, id, run.tick()))
                standing.briefing = {id, std::get<std::string>(line->detail)};
        }
    }
    standing.overheard = recentLinesOf(run);
    std::erase_if(standing.overheard, [&](const PlayerStanding::Line& line) {
        return standing.briefing && line.speaker == standing.briefing->speaker;
    });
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

PlayTally tallyOf(const Run& run)
{
    PlayTally tally;
    for (const std::uint32_t place : run.history().laneOf(run.state().player, 0, run.tick()))
        tally.blows += run.history().all()[place].kind == Happening::Kind::Attack ? 1 : 0;
    tally.throws = static_cast<int>(std::ranges::count_if(run.inputs(), [&](const Input& input) {
        return input.kind == Input::Kind::Throw && input.actor == playerName && input.tick <= run.tick();
    }));
    return tally;
}

} // namespace waywright
