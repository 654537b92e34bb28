#include "core/simulation/side/side_motion.h"

#include <utility>

namespace waywright {

namespace {

Buttons laidOver(const Buttons& upper, const Buttons& lower)
{
    return {upper.run != 0 ? upper.run : lower.run, upper.climb != 0 ? upper.climb : lower.climb,
            upper.jump || lower.jump};
}

} // namespace

void SideMotion::hold(const Buttons& keys)
{
    pilot = {};
    course = {};
    held = keys;
    tapped = laidOver(keys, tapped);
}

Buttons SideMotion::takeKeys(const BodySpace& space)
{
    Buttons keys = laidOver(*held, std::exchange(tapped, {}));
    if (space.mover().gait.flies)
        return keys;
    // Or it would catch the ladder that it is jumping off.
    if (keys.jump && body.isInAir() && body.rise > 0)
        keys.climb = 0;
    return steeredToLadder(space, body, keys);
}

void SideMotion::addTo(Hasher& hasher) const
{
    hasher.addPoint({body.at, body.rise})
        .addInteger(body.support)
        .addNumber(body.launch)
        .addNumber(body.peak);
    hasher.addInteger(static_cast<std::int64_t>(pilot.progress().first)).addInteger(pilot.progress().second);
    hasher.addPoint({lastStood, 0}).addInteger(course.goalSpan).addInteger(course.stepsToWait);
    for (const Buttons& keys : {held.value_or(Buttons()), tapped})
        hasher.addPoint({keys.run, keys.climb, keys.jump ? 1 : 0});
    for (const bool flag : {held.has_value(), course.endsAtGoal, course.awaitsLanding, course.hasBegun,
                            hasFallenOut, isOutOfPlay})
        hasher.addInteger(flag ? 1 : 0);
}

} // namespace waywright
