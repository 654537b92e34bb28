#include "core/simulation/moving.h"

#include "core/base/parallel.h"
#include "core/level/places.h"
#include "core/simulation/doors.h"

#include <fmt/format.h>

namespace waywright {

namespace {

void raiseEventsOfZonesEntered(const Turn& turn)
{
    const Sweep& sweep = turn.actor().sweep;
    const Ground& ground = *turn.level().ground;
    if (!sweep.hasMoved() || turn.loaded().zonesWithEvents.empty())
        return;
    std::vector<int> near;
    turn.loaded().boundsOfZonesWithEvents.forEachOverlapping(sweep.boundsOn(ground),
                                                             [&](int index) { near.push_back(index); });
    std::ranges::sort(near);
    for (const int index : near) {
        const Zone* zone = turn.loaded().zonesWithEvents[index];
        if ((!zone->team.empty() && zone->team != turn.role().spawn->team) || !sweep.enters(*zone, ground))
            continue;
        const Event event = turn.eventNamed(symbolOf(zone->event));
        announceToDoors(turn.state(), event.name);
        turn.announce(event, zone->tellsEveryone);
    }
}

constexpr double patientSeconds = 2;

/// True on the tick that is worth a note.
bool countTicksStuck(const Turn& turn, const glm::dvec3& before)
{
    Actor& actor = turn.actor();
    const Walker::Status status = actor.walker.status();
    const bool isStuck = (status == Walker::Status::Failed || status == Walker::Status::Walking) &&
                         (actor.walker.position() == before || actor.crowd.ticksHeldUp > 0);
    actor.ticksStuck = isStuck ? actor.ticksStuck + 1 : 0;
    return isStuck && actor.ticksStuck == turn.loaded().ticksIn(patientSeconds);
}

void noteStuck(const Turn& turn)
{
    const Actor& actor = turn.actor();
    const std::string what = actor.walker.status() == Walker::Status::Failed ? "had no path"
                             : actor.crowd.waitsFor != nobody
                                 ? "waited for " + turn.loaded().nameOf(actor.crowd.waitsFor)
                                 : "not moved along its path";
    turn.note(Happening::Kind::Stuck,
              fmt::format("is stuck at {}: for {} s it has {}",
                          describePoint(turn.level(), actor.walker.footing()), patientSeconds, what));
}

/// Gives where the game had the body before.
glm::dvec3 sweepGamesBody(const Turn& turn, const glm::dvec3& steeredBefore)
{
    // A game does not say when it teleports a body, so a leap far beyond the agent's speed counts as one.
    constexpr double mostLeashes = 4;
    Actor& actor = turn.actor();
    const glm::dvec3 position = actor.walker.position();
    const glm::dvec3 before = std::exchange(actor.game.positionAtLastTick, position);
    actor.game.stride = glm::distance(steeredBefore, actor.walker.steeredPose().position);
    actor.sweep.restartAt(before);
    if (glm::distance(before, position) > mostLeashes * leashOf(actor, turn.role(), turn.loaded().tickRate))
        actor.sweep.teleportTo(position);
    return before;
}

void replan(const Turn& turn)
{
    Actor& actor = turn.actor();
    if (actor.order.plannedGoal && !actor.control.steering)
        turn.plan(actor.order.goal);
    else if (actor.walker.status() == Walker::Status::Walking)
        actor.walker.follow({actor.walker.nextFooting()});
}

} // namespace

double leashOf(const Actor& actor, const Role& role, double tickRate)
{
    return 0.75 + 2 * role.agent.speed * std::max(actor.order.pace, 1.0) / tickRate;
}

void regainFooting(const Turn& turn)
{
    constexpr double secondsHeard = 0.25;
    Actor& actor = turn.actor();
    const std::optional<Walker::Pose>& pose = actor.walker.gamesPose();
    bool hasStrayed = false;
    if (pose) {
        // A physics engine never holds a standing body quite still.
        constexpr double slowestHeard = 0.1;
        if (glm::distance(pose->position, actor.game.positionAtLastTick) * turn.loaded().tickRate >
            slowestHeard)
            actor.game.isHeardUntil = turn.state().tick + turn.loaded().ticksIn(secondsHeard);
        const bool isSteered = actor.machine || actor.walker.status() == Walker::Status::Walking;
        hasStrayed = glm::distance(pose->position, actor.walker.steeredPose().position) >
                     (isSteered ? leashOf(actor, turn.role(), turn.loaded().tickRate) : 0);
        if (!isSteered) {
            actor.order = {};
            actor.walker.lookAlong(pose->facing);
        }
    }
    // A leap is finished first: a game's own jump may take another arc.
    if ((!hasStrayed && !actor.needsFooting) || (actor.walker.isInMidLeap() && (actor.machine || !pose)))
        return;
    actor.needsFooting = false;
    turn.rules().placeBody(turn, actor.walker.position());
    actor.stopYielding();
    actor.crowd.wayBack = {};
    replan(turn);
}

void moveBodies(const LoadedLevel& loaded, WorldState& state, std::span<const double> strides,
                Happenings* happenings)
{
    const bool hasZones = !loaded.zones.empty();
    std::vector<glm::dvec3> starts;
    starts.reserve(state.actors.size());
    for (Actor& actor : state.actors) {
        starts.push_back(actor.walker.steeredPose().position);
        if (hasZones)
            actor.sweep.restartAt(starts.back());
    }
    loaded.rules->motorOf(loaded, state, happenings)->move(strides);

    std::vector<std::uint8_t> hasGotStuck(starts.size());
    forEachIndex(static_cast<int>(starts.size()), loaded.threads, [&](EntityId id) {
        Actor& actor = state.actors[id];
        if (!actor.isPresent)
            return;
        const Turn turn(loaded, state, id, nullptr);
        const glm::dvec3 before = actor.walker.gamesPose() ? sweepGamesBody(turn, starts[id]) : starts[id];
        if (hasZones)
            actor.sweep.goTo(actor.walker.position());
        if (before != actor.walker.position())
            actor.trail.reach(actor.walker.position(), 1);
        hasGotStuck[id] = countTicksStuck(turn, before) ? 1 : 0;
    });
    for (EntityId id = 0; id < std::ssize(starts); ++id) {
        if (hasZones && state.actors[id].isPresent)
            raiseEventsOfZonesEntered(Turn(loaded, state, id, happenings));
        if (hasGotStuck[id] != 0)
            noteStuck(Turn(loaded, state, id, happenings));
    }
}

} // namespace waywright
