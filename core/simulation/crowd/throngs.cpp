#include "core/simulation/crowd/throngs.h"

namespace waywright {

bool hasSettled(const WorldState& state, const Bodies& bodies, EntityId id)
{
    if (bodies[id].moves())
        return false;
    const Actor& actor = state.actors[id];
    return !actor.crowd.yield && !actor.crowd.post && actor.walker.status() != Walker::Status::Walking;
}

bool isGoalThronged(const WorldState& state, const Bodies& bodies, EntityId id, double lead)
{
    constexpr double widthsOfAGap = 1.4;
    constexpr int mostSamples = 400;
    const Walker& walker = state.actors[id].walker;
    const FollowedPath& path = state.actors[id].ownPath();
    const CrowdBody& body = bodies[id];
    const auto isTaken = [&](const glm::dvec3& point, double widths) {
        bool hasHolder = false;
        bodies.forEachNear(
            point, 2 * widths * body.radius, [&](EntityId otherId, const glm::dvec3& position) {
                const CrowdBody& other = bodies[otherId];

                hasHolder =
                    hasHolder ||
                    (otherId != id && (hasSettled(state, bodies, otherId) || otherId == body.quarry) &&
                     glm::length(walker.alongGround(position - point)) <
                         widths * (body.radius + other.radius) &&
                     bodies.areLevel(body, other, glm::dot(position - point, walker.up())));
            });
        return hasHolder;
    };
    // One who only touches the goal's place would still keep it from getting there.
    if (!isTaken(path.points().back(), 1.001))
        return false;
    for (int sample = 0; sample < mostSamples; ++sample) {
        const Walker::Stride stride = walker.strideAlong(path, lead + 2 * body.radius * sample);
        if (!isTaken(stride.point, widthsOfAGap))
            return false;
        if (stride.hasStopped)
            return stride.target + 1 == path.points().size();
    }
    return false;
}

} // namespace waywright
