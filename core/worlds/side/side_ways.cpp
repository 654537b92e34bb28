#include "core/worlds/side/side_ways.h"

#include "core/worlds/side/navigation/cheap_strategy.h"
#include "core/worlds/side/navigation/side_search.h"

#include <fmt/format.h>

#include <algorithm>

namespace waywright {

namespace {

/// Where a body will next be free to set out from.
struct Outset {
    SideBody body;
    std::vector<glm::dvec3> line; ///< On the way there.
};

Outset outsetOf(const BodySpace& space, SideMotion motion)
{
    constexpr std::size_t mostSteps = 60 * sideStepsASecond;
    std::vector<glm::dvec3> line;
    while (!motion.isOutOfPlay && motion.isCommitted(space) && line.size() < mostSteps) {
        const auto buttons =
            motion.pilot.moveUnderWay() != nullptr ? motion.pilot.next(space, motion.body) : std::nullopt;
        if (stepBody(space, motion.body, buttons.value_or(Buttons())) == Mishap::FellOut)
            break;
        line.emplace_back(motion.body.at, 0);
    }
    return {motion.body, std::move(line)};
}

std::vector<bool> spansInReach(const MoveGraph& graph, int from)
{
    std::vector<bool> isInReach(graph.space().spans().size());
    for (const MoveGraph::Reached& reached : graph.reachFrom(from))
        isInReach[reached.span] = true;
    return isInReach;
}

class SideWayfinder {
public:
    SideWayfinder(const SenseContext& context, Pursuit::Strategy strategy)
        : m_context(context), m_navigator(sideNavigatorOf(context.role())), m_space(m_navigator.space()),
          m_motion(motionOf(context.actor())), m_outset(outsetOf(m_space, m_motion)), m_strategy(strategy)
    {
    }

    [[nodiscard]] SideWay wayTo(const glm::dvec2& goal) const
    {
        if (!(glm::length(goal) <= 2 * SideShape::farthest))
            return refusal(m_outset.body.at, "that is no place in the level");
        if (m_space.mover().gait.flies)
            return along(m_navigator.findPlan({{m_outset.body.at, 0}, {goal, 0}}), goal);
        const auto from = m_outset.body.spanPointIn(m_space);
        if (!from)
            return refusal(goal, m_outset.body.isInAir() ? "it has no ground to start from"
                                                         : "it starts in a hazard");
        const auto to = m_space.place(goal);
        if (!to)
            return refusal(goal, "the goal at " + to.error().message);
        return m_strategy == Pursuit::Strategy::Closest
                   ? chooseCheaply(*from, *to)
                   : along(findQuickestMoves(*m_navigator.graph(), *from, *to), goal);
    }

    [[nodiscard]] SideWay wayAfter(EntityId quarry, const glm::dvec2& footing) const
    {
        const Role& role = m_context.loaded().roles[quarry];
        const SideMotion& motion = motionOf(m_context.state().actors[quarry]);
        SideWay way = wayTo(besideWider(role.agent, footing));
        if (way.request.found || !motion.isFalling(sideNavigatorOf(role).space()) || motion.isOutOfPlay)
            return way;
        // It may only be passing over that ground.
        SideWay back = wayTo(besideWider(role.agent, motion.lastStood));
        back.course.awaitsLanding = true;
        return back.request.found ? back : way;
    }

private:
    /// A wider body stands farther out over an edge than this one can.
    [[nodiscard]] glm::dvec2 besideWider(const Agent& other, const glm::dvec2& footing) const
    {
        const double wider = other.radius - m_context.role().agent.radius;
        if (wider <= 0 || m_space.mover().gait.flies)
            return footing;
        const auto dropAt = [&](const glm::dvec2& point) {
            const auto spanPoint = m_space.place(point);
            return spanPoint ? glm::distance(m_space.pointOf(*spanPoint), footing) : HUGE_VAL;
        };
        const glm::dvec2 aside(wider + BodySpace::skin, 0);
        return std::ranges::min({footing, footing - aside, footing + aside}, {}, dropAt);
    }

    [[nodiscard]] SideWay refusal(const glm::dvec2& goal, std::string reason) const
    {
        return {{{{m_outset.body.at, 0}, {goal, 0}, false, m_context.navigator()}, std::move(reason)}};
    }

    [[nodiscard]] SideWay along(const SidePath& path, const glm::dvec2& goal) const
    {
        SideWay way = refusal(goal, path.result.reason);
        way.request.found = path.result.found;
        way.points = m_outset.line;
        way.points.insert(way.points.end(), path.result.points.begin(), path.result.points.end());
        way.course.plan = path.plan;
        return way;
    }

    /// While the goal only moves along its span, a chosen move stands. Or no random one would ever be made.
    [[nodiscard]] SidePlan nextChoice(const SpanPoint& from, const SpanPoint& to) const
    {
        const SideCourse& course = m_motion.course;
        if (m_context.actor().walker.status() == Walker::Status::Walking && course.goalSpan == to.span &&
            !course.plan->moves.empty() && course.plan->start.span == from.span)
            return {from, course.plan->moves, course.plan->goal};
        return chooseClosest(*m_navigator.graph(), from, to, m_context.role().agent.pursuit,
                             m_context.dice());
    }

    [[nodiscard]] SideWay chooseCheaply(const SpanPoint& from, const SpanPoint& to) const
    {
        const Pursuit& pursuit = m_context.role().agent.pursuit;
        const glm::dvec2 goal = m_space.pointOf(to);
        const SidePlan plan = nextChoice(from, to);
        const bool stays = plan.goal == from && from != to;
        if (stays && !spansInReach(*m_navigator.graph(), from.span)[to.span])
            return refusal(goal, "it is as close as it gets, and the goal is out of reach");
        if (stays && pursuit.randomness <= 0)
            return refusal(goal,
                           fmt::format("there is a way, but with a look-ahead of {} no move gets closer",
                                       pursuit.lookAhead));
        SideWay way = along(SidePath::of(plan, m_space, 0), goal);
        way.course.goalSpan = to.span;
        way.course.endsAtGoal = plan.goal == to;
        way.course.stepsToWait = stays ? static_cast<int>(secondsToRechoose * sideStepsASecond) : 0;
        return way;
    }

    const SenseContext& m_context;
    const SideNavigator& m_navigator;
    const BodySpace& m_space;
    const SideMotion& m_motion;
    Outset m_outset;
    Pursuit::Strategy m_strategy;
};

} // namespace

SideWay findSideWay(const SenseContext& context, const glm::dvec3& goal, Pursuit::Strategy strategy)
{
    const SideWayfinder finder(context, strategy);
    const MoveOrder& order = context.actor().order;
    return order.quarry != nobody && order.goal == goal ? finder.wayAfter(order.quarry, goal)
                                                        : finder.wayTo(goal);
}

} // namespace waywright
