#include "core/simulation/moving.h"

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

void noteIfStuck(const Turn& turn, const glm::dvec3& before)
{
    constexpr double patientSeconds = 2;
    Actor& actor = turn.actor();
    const bool hasFailed = actor.walker.status() == Walker::Status::Failed;
    const bool isHeldUp =
        (hasFailed || actor.walker.status() == Walker::Status::Walking) && actor.walker.position() == before;
    actor.ticksHeldUp = isHeldUp ? actor.ticksHeldUp + 1 : 0;
    if (isHeldUp && actor.ticksHeldUp == turn.loaded().ticksIn(patientSeconds))
        turn.note(Happening::Kind::Stuck,
                  fmt::format("is stuck at {}: for {} s it has {}",
                              describePoint(turn.level(), actor.walker.footing()), patientSeconds,
                              hasFailed ? "had no path" : "not moved along its path"));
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
        if (pose->position != actor.game.positionAtLastTick)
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
    replan(turn);
}

void moveBody(const Turn& turn, Motor& motor)
{
    constexpr double turnedDegreesASecond = 540;
    Actor& actor = turn.actor();
    Walker& walker = actor.walker;
    const double distance = turn.prepareToWalk();
    const std::optional<Walker::Pose> pose = walker.gamesPose();
    const glm::dvec3 steeredBefore = walker.steeredPose().position;

    actor.sweep.restartAt(steeredBefore);
    walker.setGamesPose({});
    motor.walk(turn.self(), distance, pose.has_value());
    walker.setGamesPose(pose);

    const glm::dvec3 before =
        pose ? std::exchange(actor.game.positionAtLastTick, pose->position) : steeredBefore;
    if (pose) {
        actor.game.stride = glm::distance(steeredBefore, walker.steeredPose().position);
        actor.sweep.restartAt(before);
        // A game does not say when it teleports a body, so a leap far beyond the agent's speed counts as one.
        constexpr double mostLeashes = 4;
        if (glm::distance(before, pose->position) >
            mostLeashes * leashOf(actor, turn.role(), turn.loaded().tickRate))
            actor.sweep.teleportTo(pose->position);
    }
    actor.sweep.goTo(walker.position());
    raiseEventsOfZonesEntered(turn);
    turn.rules().extendTrail(actor);
    noteIfStuck(turn, before);
    walker.turn(std::cos(glm::radians(std::min(180.0, turnedDegreesASecond / turn.loaded().tickRate))));
}

} // namespace waywright
