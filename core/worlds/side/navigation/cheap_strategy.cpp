#include "core/worlds/side/navigation/cheap_strategy.h"

#include "core/worlds/side/navigation/side_search.h"

#include <algorithm>

namespace waywright {

SidePlan chooseClosest(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& goal,
                       const Pursuit& pursuit, Random& random)
{
    if (from.span == goal.span)
        return {.start = from, .goal = goal};
    const BodySpace& space = graph.space();
    const glm::dvec2 target = space.pointOf(goal);
    const bool isRandom = pursuit.randomness > 0 && random.unit() < pursuit.randomness;
    const std::vector<MoveGraph::Reached> reached =
        graph.reachFrom(from.span, isRandom ? 1 : pursuit.lookAhead);
    auto chosen = std::ranges::min_element(reached, {}, [&](const MoveGraph::Reached& one) {
        return one.span == goal.span
                   ? -1
                   : glm::distance(space.pointOf(space.nearestOn(one.span, target)), target);
    });
    if (isRandom && reached.size() > 1)
        chosen = reached.begin() + random.between(1, static_cast<int>(reached.size()) - 1);
    while (chosen->moves > 1)
        chosen = reached.begin() + chosen->before;
    if (chosen->moves == 0)
        return {.start = from, .goal = space.nearestOn(from.span, target)};
    const SideMove& move = *graph.soonestMove(from, chosen->span);
    return {from, {move}, move.to};
}

std::size_t StrategyComparison::arrivals() const
{
    return std::ranges::count(attempts, true, &Attempt::hasArrived);
}

std::optional<double> StrategyComparison::medianSeconds() const
{
    std::vector<double> seconds;
    for (const Attempt& attempt : attempts) {
        if (attempt.hasArrived)
            seconds.push_back(attempt.seconds);
    }
    std::ranges::sort(seconds);
    return seconds.empty()
               ? std::nullopt
               : std::optional((seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2);
}

StrategyComparison::Attempt attemptCheaply(const MoveGraph& graph, SpanPoint from, const SpanPoint& goal,
                                           const Pursuit& pursuit, std::uint64_t seed, double patience,
                                           std::vector<SidePlan::Leg>* legs)
{
    const BodySpace& space = graph.space();
    StrategyComparison::Attempt attempt;
    Random random(seed);
    while (from != goal && attempt.seconds < patience) {
        const SidePlan plan = chooseClosest(graph, from, goal, pursuit, random);
        if (legs != nullptr)
            std::ranges::move(plan.legsIn(space), std::back_inserter(*legs));
        if (!plan.moves.empty()) {
            attempt.seconds +=
                secondsAlong(space, from, plan.moves.front().from) + plan.moves.front().seconds();
            ++attempt.moves;
        } else {
            attempt.seconds += from == plan.goal ? secondsToRechoose : secondsAlong(space, from, plan.goal);
        }
        from = plan.goal;
    }
    attempt.hasArrived = from == goal && attempt.seconds <= patience;
    attempt.end = space.pointOf(from);
    return attempt;
}

StrategyComparison compareStrategies(const MoveGraph& graph, const SpanPoint& from, const SpanPoint& goal,
                                     const Pursuit& pursuit, int seeds)
{
    constexpr double leastPatience = 120;
    const PathResult quickest = findQuickestMoves(graph, from, goal).result;
    StrategyComparison comparison{quickest.found ? std::optional(quickest.cost) : std::nullopt,
                                  std::max(leastPatience, 10 * quickest.cost)};
    for (int seed = 1; seed <= seeds; ++seed)
        comparison.attempts.push_back(attemptCheaply(graph, from, goal, pursuit, seed, comparison.patience));
    return comparison;
}

} // namespace waywright
