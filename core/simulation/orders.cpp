#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"
#include "core/simulation/wayfinding.h"

#include <fmt/core.h>

namespace waywright {

void Turn::orderOrDefer(const GivenOrder& given) const
{
    if (actor().control.wasSent)
        actor().control.deferred = given;
    else
        order(given);
}

void Turn::order(const GivenOrder& given) const
{
    const auto& [state, place, pace, within, ifNoPath, watcher] = given;
    const bool isEntity = place.type == Type::Entity;
    MoveOrder& order = actor().order;
    if (isEntity && !m_changing.isPresent(place.entity())) {
        const bool goesNearest = ifNoPath == IfNoPath::GoNearest;
        order = {.state = state, .aim = goesNearest ? MoveOrder::Aim::Short : MoveOrder::Aim::Goal};
        actor().walker.halt(goesNearest ? Walker::Status::Arrived : Walker::Status::Failed);
        return;
    }
    const EntityId quarry = isEntity ? place.entity() : nobody;
    // A new errand is planned at once; only a goal that keeps moving has to wait its turn.
    const bool hasEndedElsewhere =
        !isEntity && order.goal != place.position() && actor().walker.status() != Walker::Status::Walking;
    if (order.state != state || order.quarry != quarry || hasEndedElsewhere)
        cancelOrder();
    order.state = state;
    order.quarry = quarry;
    order.ifNoPath = ifNoPath;
    order.watcher = watcher;
    order.goal = isEntity ? m_changing.actors[quarry].walker.footing() : place.position();
    order.pace = pace > 0 ? pace : 0;
    // Bodies in a crowd keep a little apart, so one is beside another before they touch.
    const double widthsOfBeside = level().traits().hasGaits ? 1 : 1.25;
    order.within = isEntity ? std::max(within, widthsOfBeside * (bodyRadiusOf(role().agent) +
                                                                 bodyRadiusOf(loaded().roles[quarry].agent)))
                            : within;
    if (actor().walker.status() == Walker::Status::Idle) {
        order.givenAt = m_changing.tick;
        plan(order.goal);
    }
}

void Turn::cancelOrder() const
{
    actor().order = {};
    actor().walker.halt(Walker::Status::Idle);
}

bool Turn::hasEnded(const glm::dvec3& goal, Walker::Status status) const
{
    return actor().order.plannedGoal == goal && actor().walker.status() == status;
}

void Turn::noteSearch(const Way& way) const
{
    state().searchWork += way.work;
    note(Happening::Kind::PathSought, way.request);
}

Way Turn::tryWayTo(const glm::dvec3& goal) const
{
    Way way = rules().wayTo(*this, goal);
    state().searchWork += way.work;
    if (!way.request.found)
        note(Happening::Kind::PathSought, way.request);
    return way;
}

Way Turn::nextBestWay(const Way& failed) const
{
    MoveOrder& order = actor().order;
    const glm::dvec3 goal = *order.plannedGoal;
    const bool goesNearest = order.ifNoPath == IfNoPath::GoNearest;
    order.aim = goesNearest ? MoveOrder::Aim::Short : MoveOrder::Aim::Goal;
    const auto nearest = goesNearest || order.within > 0
                             ? nearestReachableByAgent(*navigator(), role().agent, failed.request.from, goal)
                             : std::nullopt;
    // If the goal itself is in reach, it was the agent's own strategy that failed.
    if (!nearest || navigator()->standingPoint(goal) == *nearest)
        return failed;
    const bool isInRange = distanceBetween(level(), *nearest, goal) <= order.within;
    if (!isInRange && !goesNearest)
        return failed;
    Way way = rules().chooseWayTo(*this, *nearest);
    noteSearch(way);
    if (isInRange && way.request.found)
        order.aim = MoveOrder::Aim::InRange;
    return way;
}

bool Turn::forgetMovedBlockers() const
{
    return std::erase_if(actor().order.blockers, [this](const MoveOrder::Blocker& blocker) {
               return healthOf(blocker.id) <= 0 ||
                      glm::distance(state().actors[blocker.id].walker.footing(), blocker.at) >
                          bodyRadiusOf(loaded().roles[blocker.id].agent) / 2;
           }) > 0;
}

void Turn::planRound(std::span<const EntityId> blockers) const
{
    MoveOrder& order = actor().order;
    for (const EntityId id : blockers) {
        std::erase_if(order.blockers, [id](const MoveOrder::Blocker& known) { return known.id == id; });
        order.blockers.push_back({id, state().actors[id].walker.footing()});
    }
    plan(order.goal);
}

/// It sets the order's aim.
Way Turn::wayRoundBlockers(const glm::dvec3& goal) const
{
    MoveOrder& order = actor().order;
    Agent agent = role().agent;
    // The grid would close every cell that a body touches, its own too.
    agent.search = agent.search == Agent::Search::AStar ? Agent::Search::Auto : agent.search;
    std::vector<Obstacle> obstacles;
    double range = order.within;
    for (const MoveOrder::Blocker& blocker : order.blockers) {
        const Role& other = loaded().roles[blocker.id];
        const double width = bodyRadiusOf(other.agent) + bodyRadiusOf(agent);
        const glm::dvec3 halfSize(width - agent.radius, other.agent.height / 2, width - agent.radius);
        obstacles.push_back(
            {{blocker.at + upAt(level(), blocker.at) * halfSize.y, halfSize}, other.name, true});
        // One who fills the goal leaves the cells beside it.
        if (distanceBetween(level(), blocker.at, goal) < width)
            range = std::max(range, 2 * width + level().scale.size);
    }
    const auto round = navigator()->blockedBy(obstacles);
    const glm::dvec3 from = actor().walker.nextFooting();
    Way way = findWay(round, agent, from, goal);
    noteSearch(way);
    if (way.request.found)
        return way;

    way.reason = loaded().nameOf(order.blockers.back().id) + " is in the way, and will not move";
    const bool goesNearest = order.ifNoPath == IfNoPath::GoNearest;
    order.aim = goesNearest ? MoveOrder::Aim::Short : MoveOrder::Aim::Goal;
    const auto nearest =
        goesNearest || range > 0 ? nearestReachableByAgent(*round, agent, from, goal) : std::nullopt;
    const glm::dvec3 lift = upAt(level(), goal) * (agent.height / 2);
    const double gap = nearest ? distanceBetween(level(), *nearest, goal) : HUGE_VAL;
    const bool isInRange =
        gap <= order.within || (gap <= range && isClear(*nearest + lift, goal + lift, &Prop::blocksMovement));
    if (!nearest || (!isInRange && !goesNearest))
        return way;
    Way nextBest = findWay(round, agent, from, *nearest);
    noteSearch(nextBest);
    nextBest.reason = way.reason;
    if (isInRange && nextBest.request.found)
        order.aim = MoveOrder::Aim::InRange;
    return nextBest;
}

void Turn::plan(const glm::dvec3& goal) const
{
    Walker& walker = actor().walker;
    MoveOrder& order = actor().order;
    const bool hadNoPath = actor().hasNoPath();
    order.plannedGoal = goal;
    order.plannedAt = state().tick;
    order.metQuarryOnTheWay = false;
    order.awaitsSearch = !maySearch();
    if (order.awaitsSearch) {
        if (!hadNoPath || walker.status() == Walker::Status::Walking)
            walker.follow({walker.nextFooting()});
        return;
    }

    order.aim = MoveOrder::Aim::Goal;
    forgetMovedBlockers();
    actor().crowd.leastLeft = HUGE_VAL;
    actor().crowd.isGoingInCircles = false;
    Way way = order.blockers.empty() ? rules().chooseWayTo(*this, goal) : wayRoundBlockers(goal);
    const std::string reason = way.reason;
    if (order.blockers.empty()) {
        noteSearch(way);
        if (!way.request.found)
            way = nextBestWay(way);
    }
    if (way.request.found)
        walker.follow(std::move(way.points), std::move(way.crossings));
    else
        walker.halt(order.aim == MoveOrder::Aim::Short ? Walker::Status::Arrived : Walker::Status::Failed);
    if (actor().hasNoPath() && !hadNoPath)
        note(Happening::Kind::PathFailed,
             fmt::format("found no path to {}{}: {}", describePoint(level(), goal),
                         order.aim == MoveOrder::Aim::Short ? ", and goes as near as it can" : "", reason));
}

double Turn::prepareToWalk() const
{
    constexpr double secondsBetweenPlans = 0.25;
    constexpr double secondsBetweenRetries = 1;
    MoveOrder& order = actor().order;
    Walker& walker = actor().walker;
    if (!order.plannedGoal)
        return 0;
    if (order.quarry != nobody)
        order.goal = state().actors[order.quarry].walker.footing();
    if (order.within > 0 && rules().isNearEnough(*this)) {
        order.metQuarryOnTheWay |= order.quarry != nobody && order.goal != *order.plannedGoal;
        walker.halt(Walker::Status::Arrived);
        order.aim = MoveOrder::Aim::Goal;
        order.awaitsSearch = false;
        // If it has had to make way, this place will do as well.
        if (CrowdState& crowd = actor().crowd; crowd.post) {
            crowd.post = crowd.yield ? std::optional(walker.footing()) : std::nullopt;
            crowd.wayBack = {};
        }
        return 0;
    }

    const auto isDue = [&] {
        return state().tick - order.plannedAt >=
                   loaded().ticksIn(actor().hasNoPath() ? secondsBetweenRetries : secondsBetweenPlans) &&
               maySearch();
    };
    if (order.awaitsSearch
            ? maySearch()
            : ((order.goal != *order.plannedGoal || order.metQuarryOnTheWay) && isDue()) ||
                  (!order.blockers.empty() && actor().fallsShort() && isDue() && forgetMovedBlockers()))
        plan(order.goal);
    return order.awaitsSearch ? 0 : role().agent.speed * order.pace / loaded().tickRate;
}

} // namespace waywright
