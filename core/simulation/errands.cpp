#include "core/simulation/errands.h"

#include "core/level/places.h"
#include "core/simulation/picking.h"
#include "core/simulation/query_run.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// Nobody if it has no winner, which is an order that fails.
Value goalOf(const Pick& pick)
{
    return pick.point && pick.entity == nobody ? Value::ofPosition(*pick.point)
                                               : Value::ofEntity(pick.entity);
}

/// True on a state's first tick, and then at intervals, while the tick's searches last.
bool isTimeToRethink(const Turn& turn, const ActionRequest& request, double seconds = 0.5)
{
    double& next = request.memory[0];
    if ((turn.actor().order.state == request.state && turn.now() < next) || !turn.maySearch())
        return false;
    next = turn.now() + turn.loaded().ticksIn(seconds);
    return true;
}

bool hasStopped(const Turn& turn)
{
    return turn.actor().walker.status() != Walker::Status::Walking;
}

/// `order` has all but its place.
void keepToBest(Turn& turn, const ActionRequest& request, const Question& question, GivenOrder order)
{
    const Actor& actor = turn.actor();
    const CompiledQuery* query = queryFor(turn, question);
    const Pick* claimed = claimedPickOf(actor, question.query);
    const bool isUnderWay = claimed != nullptr && query != nullptr && actor.order.state == request.state &&
                            actor.order.plannedGoal && !actor.hasNoPath();
    if ((isUnderWay && request.isStep && actor.hasArrived()) ||
        !isTimeToRethink(turn, request, query != nullptr ? query->source->every : 1))
        return;
    const bool stillHolds = isUnderWay && QueryRun(turn, *query, question).upholds(*claimed);
    order.place = goalOf(stillHolds ? *claimed : pickAnew(turn, question, request.state));
    if (!stillHolds)
        turn.cancelOrder();
    turn.order(order);
}

} // namespace

void moveToBest(Turn& turn, const ActionRequest& request)
{
    const std::span<const Value> given = request.arguments;
    keepToBest(turn, request, {given[0].symbol(), given[1], given[2].number()},
               {.state = request.state, .pace = given[3].number(), .watcher = given[4]});
}

void hideFrom(Turn& turn, const ActionRequest& request)
{
    const Value& threat = request.arguments[0];
    if (turn.lookoutOf(threat))
        keepToBest(turn, request, {symbolOf("hide_from"), threat, request.arguments[2].number()},
                   {.state = request.state, .pace = request.arguments[1].number(), .watcher = threat});
}

void fleeFrom(Turn& turn, const ActionRequest& request)
{
    const Question question{symbolOf("flee_from"), request.arguments[0], request.arguments[2].number()};
    const auto threat = turn.placeOf(question.target);
    const CompiledQuery* query = queryFor(turn, question);
    if (!threat || query == nullptr || !isTimeToRethink(turn, request, query->source->every))
        return;
    const glm::dvec3 here = turn.actor().walker.nextFooting();
    const bool isSafe = distanceBetween(turn.level(), here, *threat) >= question.range;
    turn.order(request.state,
               isSafe ? Value::ofPosition(here) : goalOf(pickAnew(turn, question, request.state)),
               request.arguments[1].number());
    turn.actor().order.hasFartherToGo =
        request.isStep && !isSafe && turn.actor().walker.status() != Walker::Status::Failed;
}

void wander(Turn& turn, const ActionRequest& request)
{
    double& hasBegun = request.memory[0];
    double& pauseLeft = request.memory[1];
    const std::span<double> home = request.memory.subspan(2);
    if (hasBegun == 0) {
        hasBegun = 1;
        std::copy_n(&turn.actor().walker.nextFooting().x, 3, home.begin());
    }
    if ((turn.actor().order.state == request.state && (!hasStopped(turn) || --pauseLeft > 0)) ||
        !turn.maySearch())
        return;
    const double radius = request.arguments[0].number();
    const glm::dvec3 middle(home[0], home[1], home[2]);
    const Pick pick = pickAnew(turn, {symbolOf("wander"), Value::ofPosition(middle), radius}, request.state);
    // If none will do, it stays put and soon tries again.
    constexpr double secondsToRetry = 0.25;
    turn.order(request.state, Value::ofPosition(pick.point.value_or(turn.actor().walker.nextFooting())),
               request.arguments[1].number());
    turn.actor().order.tether = {middle, radius};
    turn.actor().order.hasFartherToGo = true;
    pauseLeft = turn.loaded().ticksIn(pick.point ? request.arguments[2].number() : secondsToRetry);
}

void investigate(Turn& turn, const ActionRequest& request)
{
    constexpr double nearEnough = 1.5;
    double& ticksLooked = request.memory[0];
    MoveOrder& order = turn.actor().order;
    if (ticksLooked > 0 && order.aim == MoveOrder::Aim::Short && order.plannedGoal &&
        order.state == request.state && request.arguments[0].type == Type::Entity) {
        // It would never finish looking if it kept after someone who paces about out of its reach.
        order.quarry = nobody;
        order.goal = *order.plannedGoal;
    } else {
        turn.order(request.state, request.arguments[0], request.arguments[1].number(), nearEnough,
                   IfNoPath::GoNearest);
    }
    ticksLooked = hasStopped(turn) ? ticksLooked + 1 : 0;
    const int ticksToLook = turn.loaded().ticksIn(request.arguments[2].number());
    Walker& walker = turn.actor().walker;
    // A quarter turn at a time, so that it has looked all round by the end.
    if (ticksLooked > 0 && ticksLooked < ticksToLook &&
        std::fmod(ticksLooked, std::max(ticksToLook / 4, 1)) == 0)
        walker.lookAlong(walker.left());
    turn.actor().order.hasFartherToGo = ticksLooked < ticksToLook;
}

} // namespace waywright
