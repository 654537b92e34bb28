#include "core/simulation/crowd/right_of_way.h"
#include "core/simulation/turn.h"

namespace waywright {

namespace {

/// A chaser's path grows as it is planned again, so what is left of it cannot say that it has passed.
bool hasLeftOnNewPath(const Turn& turn, const CrowdState::Yield& yield)
{
    const Actor& leader = turn.state().actors[yield.leader];
    const glm::dvec3 away = leader.walker.position() - turn.actor().walker.position();
    const double room = 2 * (turn.role().agent.radius + turn.loaded().roles[yield.leader].agent.radius);
    return leader.order.plannedAt > yield.beganAt && !turn.actor().crowd.isMakingWay() &&
           glm::length(away) > room && glm::dot(leader.walker.velocity(), away) > 0;
}

bool isYieldOver(const Turn& turn)
{
    constexpr double secondsOfPatience = 3;
    const CrowdState& crowd = turn.actor().crowd;
    const CrowdState::Yield& yield = *crowd.yield;
    const Actor& asker = turn.state().actors[yield.asker];
    const Actor& leader = turn.state().actors[yield.leader];
    if (turn.state().tick >= yield.endsAt || crowd.ticksHeldUp > turn.loaded().ticksIn(secondsOfPatience) ||
        turn.healthOf(turn.self()) <= 0 || turn.healthOf(yield.leader) <= 0)
        return true;
    // The leader has lost its place, or set out anew.
    if (leader.crowd.since > yield.beganAt)
        return true;
    if (asker.crowd.isMakingWay() && asker.crowd.yield->leader == yield.leader &&
        (yield.backsOut || yield.leader != yield.asker))
        return false;
    if (yield.leader == turn.self())
        return true;
    if (!leader.ownPath().exists() || (leader.crowd.yield && leader.crowd.yield->leader != yield.leader))
        return true;
    return !leader.crowd.yield &&
           (leader.walker.lengthLeftOn(leader.ownPath(), yield.passedAt) < yield.passedAt ||
            hasLeftOnNewPath(turn, yield));
}

void sendBackToPost(const Turn& turn)
{
    Actor& actor = turn.actor();
    CrowdState& crowd = actor.crowd;
    PathResult way =
        turn.navigator()->findPath({actor.walker.nextFooting(), *crowd.post, {Algorithm::AnyAngle}});
    turn.state().searchWork += way.expanded;
    if (way.found) {
        crowd.wayBack = FollowedPath(std::move(way.points), std::move(way.crossings));
        crowd.since = turn.state().tick;
        return;
    }
    crowd.post.reset();
    if (actor.order.plannedGoal)
        turn.plan(actor.order.goal);
}

} // namespace

void reviewYields(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
{
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        Actor& actor = state.actors[id];
        CrowdState& crowd = actor.crowd;
        if (!actor.isPresent || (!crowd.borrowed && !crowd.post))
            continue;
        const Turn turn(loaded, state, id, happenings);
        if (crowd.post && (actor.walker.status() == Walker::Status::Walking || turn.healthOf(id) <= 0)) {
            crowd.post.reset();
            crowd.wayBack = {};
        }
        if (crowd.yield && isYieldOver(turn))
            actor.stopYielding();
        if (!crowd.yield && state.tick >= crowd.borrowedUntil)
            crowd.borrowed.reset();
        if (!crowd.yield && crowd.post && !crowd.wayBack.exists() && turn.maySearch())
            sendBackToPost(turn);
    }
}

} // namespace waywright
