#include "core/worlds/side/side_motion.h"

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

bool SideMotion::fits(const BodySpace& space) const
{
    const auto isOnSpan = [&](const SpanPoint& spanPoint) {
        return spanPoint.span >= 0 && spanPoint.span < std::ssize(space.spans()) &&
               std::isfinite(spanPoint.along);
    };
    const auto isMove = [&](const SideMove& move) {
        return move.kind <= SideMove::Kind::Jump && isOnSpan(move.from) && isOnSpan(move.to) &&
               !move.presses.empty() && move.steps() > 0;
    };
    const auto isPlan = [&](const std::shared_ptr<const SidePlan>& plan) {
        return !plan || (plan->flight.empty() ? isOnSpan(plan->start) && isOnSpan(plan->goal) &&
                                                    std::ranges::all_of(plan->moves, isMove)
                                              : plan->moves.empty());
    };
    if (!isPlan(course.plan) || !isPlan(pilot.plan()) || (!course.plan && course.goalSpan != BodySpace::none))
        return false;
    const auto [done, step] = pilot.progress();
    const SidePlan plan = pilot.plan() ? *pilot.plan() : SidePlan();
    const bool isOnPlan = step == 0 ? done <= plan.moves.size() + plan.flight.size()
                                    : step > 0 && done < plan.moves.size() && step < plan.moves[done].steps();
    return isOnPlan && body.support >= BodySpace::none && body.support < std::ssize(space.supports()) &&
           glm::length(body.at) + glm::length(lastStood) + std::abs(body.rise) + std::abs(body.launch) < 1e9;
}

} // namespace waywright
