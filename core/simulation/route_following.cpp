#include "core/simulation/route_following.h"

#include "core/level/places.h"
#include "core/simulation/doors.h"
#include <climits>
#include <cmath>

namespace waywright {
namespace {

struct RouteProgress {
    int waypoint;
    int direction; ///< 1 or -1; 0 before it starts.
    int ticksToWait;
    bool isFinished;

    void stepOn(const Route& route)
    {
        const int count = static_cast<int>(route.waypoints.size());
        const bool isAtEnd = waypoint + direction < 0 || waypoint + direction >= count;
        if (isAtEnd && (route.mode == Route::Mode::Once || count == 1)) {
            isFinished = true;
            return;
        }
        if (isAtEnd && route.mode == Route::Mode::BackAndForth)
            direction = -direction;
        waypoint = (waypoint + direction + count) % count;
    }
};

void advanceOnRoute(Turn& turn, const Route& route, RouteProgress& progress)
{
    if (progress.ticksToWait > 0) {
        if (--progress.ticksToWait == 0)
            progress.stepOn(route);
        return;
    }
    const Waypoint& waypoint = route.waypoints[progress.waypoint];
    const glm::dvec3& point = turn.loaded().waypoints.at(&route)[progress.waypoint];
    if (turn.hasEnded(point, Walker::Status::Failed)) {
        // The pause keeps a route with no reachable waypoint from searching on every tick.
        progress.ticksToWait = turn.loaded().ticksIn(0.5);
    } else if (turn.hasEnded(point, Walker::Status::Arrived)) {
        if (waypoint.face)
            turn.actor().walker.lookAlong(directionOfHeadingAt(turn.level(), point, *waypoint.face));
        announceToDoors(turn.state(), symbolOf(waypoint.event));
        if (!waypoint.event.empty())
            turn.announce(turn.eventNamed(symbolOf(waypoint.event)), false);
        progress.ticksToWait = turn.loaded().ticksIn(waypoint.wait);
        if (progress.ticksToWait == 0)
            progress.stepOn(route);
    }
}

} // namespace

void followRoute(Turn& turn, const Route& route, int state, double pace, std::span<double> memory)
{
    const int count = static_cast<int>(route.waypoints.size());
    if (count == 0)
        return;
    // A saved world may hold any numbers.
    const auto wholeAt = [&](std::size_t slot, double lowest, double highest) {
        return static_cast<int>(std::fmin(std::fmax(memory[slot], lowest), highest));
    };
    RouteProgress progress{wholeAt(0, 0, INT_MAX) % count, wholeAt(1, -1, 1), wholeAt(2, 0, INT_MAX),
                           memory[3] != 0};
    if (progress.direction == 0) {
        progress.waypoint = &route == turn.role().route ? (turn.role().spawn->firstWaypoint - 1) % count : 0;
        progress.direction = 1;
    }
    // One that was called away while it waited goes back to its post first.
    if (turn.actor().order.state != state)
        progress.ticksToWait = 0;
    else if (!progress.isFinished)
        advanceOnRoute(turn, route, progress);
    turn.order(state, Value::ofPosition(turn.loaded().waypoints.at(&route)[progress.waypoint]), pace);
    turn.actor().order.hasFartherToGo = !progress.isFinished;

    memory[0] = progress.waypoint;
    memory[1] = progress.direction;
    memory[2] = progress.ticksToWait;
    memory[3] = progress.isFinished ? 1 : 0;
}

} // namespace waywright
