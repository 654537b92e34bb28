#include "core/simulation/errands.h"

#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/wayfinding.h"

#include <glm/geometric.hpp>

#include <numbers>

namespace waywright {
namespace {

using Places = std::vector<glm::dvec3>;

/// Only a few are tried, since each failure searches a whole region.
Places worthTrying(const Turn& turn, Places places)
{
    constexpr std::size_t mostSearches = 4;
    turn.rules().keepInReach(turn, places);
    places.resize(std::min(places.size(), mostSearches));
    return places;
}

Value firstReachable(const Turn& turn, Places places)
{
    for (const glm::dvec3& place : worthTrying(turn, std::move(places))) {
        if (turn.tryWayTo(place).request.found)
            return Value::ofPosition(place);
    }
    return Value::ofEntity(nobody);
}

/// Whether a way, and the way back along which the actor could undo it, both keep within `radius` of `home`.
bool isStroll(const Turn& turn, const Way& way, const glm::dvec3& home, double radius)
{
    const auto isNear = [&](const glm::dvec3& point) {
        return distanceBetween(turn.level(), home, point) <= radius;
    };
    // One who has been led away takes any way back.
    if (!isNear(way.request.from))
        return true;
    if (!std::ranges::all_of(way.points, isNear))
        return false;
    const PathResult back =
        findPathAsAgent(*turn.navigator(), turn.role().agent, way.request.to, way.request.from);
    return back.found && std::ranges::all_of(back.points, isNear);
}

/// True on a state's first tick, and then every half second.
bool isTimeToRethink(const Turn& turn, const ActionRequest& request)
{
    double& next = request.memory[0];
    if ((turn.actor().order.state == request.state && turn.now() < next) || !turn.maySearch())
        return false;
    next = turn.now() + turn.loaded().ticksIn(0.5);
    return true;
}

bool hasStopped(const Turn& turn)
{
    return turn.actor().walker.status() != Walker::Status::Walking;
}

} // namespace

void fleeFrom(Turn& turn, const ActionRequest& request)
{
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    constexpr std::array<glm::dvec3, 4> lines{
        {{1, 0, 0}, {diagonal, 0, diagonal}, {0, 0, 1}, {-diagonal, 0, diagonal}}};
    const auto threat = turn.placeOf(request.arguments[0]);
    if (!threat || !isTimeToRethink(turn, request))
        return;
    const glm::dvec3 here = turn.actor().walker.nextFooting();
    const auto safety = [&](const glm::dvec3& place) {
        return distanceBetween(turn.level(), place, *threat);
    };
    Places places;
    for (const double reach : {8.0, -8.0, 4.0, -4.0, 1.4, -1.4}) {
        for (const glm::dvec3& line : lines) {
            if (const auto place = turn.rules().groundNear(turn, here, line * reach);
                place && safety(*place) > safety(here))
                places.push_back(*place);
        }
    }
    std::ranges::stable_sort(places, std::greater(), safety);
    const bool isSafe = safety(here) >= request.arguments[2].number();
    turn.order(request.state, isSafe ? Value::ofPosition(here) : firstReachable(turn, places),
               request.arguments[1].number());
    turn.actor().order.hasFartherToGo =
        request.isStep && !isSafe && turn.actor().walker.status() != Walker::Status::Failed;
}

void hideFrom(Turn& turn, const ActionRequest& request)
{
    const Value& threat = request.arguments[0];
    const auto eye = turn.lookoutOf(threat);
    if (!eye || !isTimeToRethink(turn, request))
        return;
    const auto isHidden = [&](const glm::dvec3& place) {
        return !turn.isClear(*eye, turn.rules().eyeAt(turn, place));
    };
    const MoveOrder& order = turn.actor().order;
    if (order.state == request.state && order.plannedGoal &&
        turn.actor().walker.status() != Walker::Status::Failed && isHidden(order.goal))
        return;

    const glm::dvec3 here = turn.actor().walker.nextFooting();
    const auto reach = static_cast<int>(std::fmin(std::fmax(request.arguments[2].number(), 0), 48));
    Places places;
    CellBox::spanning({-reach, 0, -reach}, {reach, 0, reach}).forEachCell([&](const glm::ivec3& offset) {
        if (const auto place = turn.rules().groundNear(turn, here, glm::dvec3(offset));
            place && glm::distance(*place, here) <= reach && isHidden(*place))
            places.push_back(*place);
    });
    // Near to the actor, but not by running toward the threat.
    std::ranges::stable_sort(places, {}, [&](const glm::dvec3& place) {
        return glm::distance(place, here) - glm::distance(place, *eye) / 2;
    });
    turn.order(request.state, firstReachable(turn, places), request.arguments[1].number());
}

void wander(Turn& turn, const ActionRequest& request)
{
    constexpr double hasBegun = 1;
    constexpr double isCramped = 2;
    double& phase = request.memory[0];
    double& pauseLeft = request.memory[1];
    const std::span<double> home = request.memory.subspan(2);
    if (phase == 0) {
        phase = hasBegun;
        std::copy_n(&turn.actor().walker.nextFooting().x, 3, home.begin());
    }
    if ((turn.actor().order.state == request.state && (!hasStopped(turn) || --pauseLeft > 0)) ||
        !turn.maySearch())
        return;
    const double radius = request.arguments[0].number();
    const glm::dvec3 middle(home[0], home[1], home[2]);
    Random& random = turn.state().random;
    const double reach = phase == isCramped ? radius * random.unit() : radius;
    Places places;
    for (int attempt = 0; attempt < 8; ++attempt) {
        const glm::dvec3 offset{random.unit() * 2 - 1, 0, random.unit() * 2 - 1};
        if (const auto place = glm::length(offset) <= 1
                                   ? turn.rules().groundNear(turn, middle, offset * reach)
                                   : std::nullopt)
            places.push_back(*place);
    }
    places = worthTrying(turn, std::move(places));
    const auto goal = std::ranges::find_if(places, [&](const glm::dvec3& place) {
        const Way way = turn.tryWayTo(place);
        return way.request.found && isStroll(turn, way, middle, radius);
    });
    // If none will do, it stays put and soon tries nearer ones.
    constexpr double secondsToRetry = 0.25;
    phase = goal != places.end() ? hasBegun : isCramped;
    turn.order(request.state,
               Value::ofPosition(phase == isCramped ? turn.actor().walker.nextFooting() : *goal),
               request.arguments[1].number());
    turn.actor().order.tether = {middle, radius};
    turn.actor().order.hasFartherToGo = true;
    pauseLeft = turn.loaded().ticksIn(phase == isCramped ? secondsToRetry : request.arguments[2].number());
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
