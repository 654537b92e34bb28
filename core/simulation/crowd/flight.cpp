#include "core/simulation/crowd/flight.h"

#include "core/geometry/trigonometry.h"
#include "core/navigation/flight/free_space.h"
#include "core/simulation/crowd/stepping.h"
#include "core/simulation/turn.h"

namespace waywright {
namespace {

/// Ever farther from `ahead`. To the right comes first, so that two who meet turn apart; then over, left and
/// under.
std::vector<glm::dvec3> directionsRound(const glm::dvec3& ahead)
{
    const glm::dvec3 across = glm::cross(ahead, glm::dvec3(0, 1, 0));
    const glm::dvec3 right =
        glm::length(across) > 1e-6 ? glm::normalize(across) : glm::dvec3(ahead.y > 0 ? 1 : -1, 0, 0);
    const glm::dvec3 over = glm::cross(right, ahead);
    std::vector<glm::dvec3> directions{ahead};
    for (const double turn : {20.0, 40.0, 65.0, 90.0}) {
        for (const double roll : {0, 45, 90, -45, 135, 180, -90, -135})
            directions.push_back(ahead * cosineOf(glm::radians(turn)) +
                                 (right * cosineOf(glm::radians(roll)) + over * sineOf(glm::radians(roll))) *
                                     sineOf(glm::radians(turn)));
    }
    return directions;
}

/// The other bodies near one flyer, where they are now.
class Airspace {
public:
    Airspace(const WorldState& state, const Bodies& bodies, EntityId id, double reach)
        : m_bodies(bodies), m_own(bodies[id]), m_here(state.actors[id].walker.footing())
    {
        if (!m_own.isSolid)
            return;
        bodies.forEachNear(m_here, reach + m_own.radius, [&](EntityId other, const glm::dvec3& listedAt) {
            if (other == id)
                return;
            m_others.emplace_back(other, state.actors[other].walker.steeredPose().position);
            if (bodies[other].kind == CrowdBody::Kind::Leaping)
                m_others.emplace_back(other, listedAt);
        });
    }

    /// The first that it would touch on a straight way; or nobody.
    [[nodiscard]] EntityId firstMet(const glm::dvec3& step, EntityId ignored = nobody) const
    {
        std::pair<double, EntityId> first{HUGE_VAL, nobody};
        for (const auto& [other, position] : m_others) {
            if (other != ignored)
                first = std::min(first, {shareUntilTouch(m_bodies[other], m_here - position, step), other});
        }
        return first.first <= 1 ? first.second : nobody;
    }

private:
    /// Both are upright cylinders. One that is inside another already may go any way that leads out.
    [[nodiscard]] double shareUntilTouch(const CrowdBody& other, const glm::dvec3& offset,
                                         const glm::dvec3& step) const
    {
        constexpr double skin = 1e-6;
        const double width = m_own.radius + other.radius + skin;
        const glm::dvec3 across = flattened(offset);
        const glm::dvec3 along = flattened(step);
        double enter = -HUGE_VAL;
        double leave = HUGE_VAL;
        const double excess = glm::dot(across, across) - width * width;
        if (const double squared = glm::dot(along, along); squared > 1e-18) {
            const double middle = -glm::dot(across, along) / squared;
            const double half = std::sqrt(middle * middle - excess / squared);
            if (!(half > 0))
                return HUGE_VAL;
            enter = middle - half;
            leave = middle + half;
        } else if (excess >= 0) {
            return HUGE_VAL;
        }
        const double lowest = -m_own.height - skin - offset.y;
        const double highest = other.height + skin - offset.y;
        if (step.y != 0) {
            enter = std::max(enter, std::min(lowest / step.y, highest / step.y));
            leave = std::min(leave, std::max(lowest / step.y, highest / step.y));
        } else if (lowest >= 0 || highest <= 0) {
            return HUGE_VAL;
        }
        return enter < leave && enter + leave > 0 ? std::max(enter, 0.0) : HUGE_VAL;
    }

    const Bodies& m_bodies;
    const CrowdBody& m_own;
    glm::dvec3 m_here;
    std::vector<std::pair<EntityId, glm::dvec3>> m_others;
};

class Flock {
public:
    Flock(const LoadedLevel& loaded, WorldState& state, const Bodies& bodies, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_bodies(bodies), m_happenings(happenings),
          m_hasMoved(bodies.count())
    {
    }

    void move()
    {
        std::vector<std::tuple<std::int64_t, std::uint64_t, EntityId>> order;
        for (EntityId id = 0; id < m_bodies.count(); ++id) {
            const Actor& actor = m_state.actors[id];
            m_longestStride =
                std::max({m_longestStride, m_bodies[id].stride, m_bodies[id].flies ? usualStrideOf(id) : 0});
            if (m_bodies[id].flies)
                order.emplace_back(hasErrand(id) ? std::max(actor.order.givenAt, actor.crowd.since)
                                                 : Precedence::never - (actor.crowd.post ? 1 : 0),
                                   m_loaded.roles[id].lot, id);
        }
        std::ranges::sort(order);
        makeWayForWalkers();
        for (const auto& [since, lot, id] : order) {
            if (!m_hasMoved[id])
                takeTurn(id);
        }
        for (const auto& [since, lot, id] : order) {
            Walker& walker = m_state.actors[id].walker;
            walker.setVelocity((walker.footing() - m_bodies[id].position) * m_loaded.tickRate);
            walker.turn(m_loaded.roles[id].cosineOfTurn);
        }
    }

private:
    [[nodiscard]] bool hasErrand(EntityId id) const
    {
        return m_state.actors[id].walker.status() == Walker::Status::Walking;
    }
    [[nodiscard]] double usualStrideOf(EntityId id) const
    {
        return m_loaded.roles[id].agent.speed / m_loaded.tickRate;
    }
    [[nodiscard]] const FreeSpace& spaceOf(EntityId id) const
    {
        return *m_bodies.navigatorOf(id).freeSpace();
    }
    [[nodiscard]] Turn turnOf(EntityId id) const { return {m_loaded, m_state, id, m_happenings}; }

    [[nodiscard]] double lookAheadOf(EntityId id) const
    {
        return 5 * m_bodies[id].radius + m_bodies[id].stride;
    }
    [[nodiscard]] Airspace airspaceOf(EntityId id) const
    {
        return {m_state, m_bodies, id, lookAheadOf(id) + 2 * m_longestStride};
    }

    void flyTo(EntityId id, const glm::dvec3& point)
    {
        m_state.actors[id].walker.flyTo(point, sweepOf(m_loaded, m_state.actors[id]));
    }

    /// A walker cannot dodge over or under, so it goes first.
    void makeWayForWalkers()
    {
        for (EntityId id = 0; id < m_bodies.count(); ++id) {
            const CrowdBody& walker = m_bodies[id];
            if (walker.kind != CrowdBody::Kind::Walking || !walker.needsRoom ||
                walker.direction == glm::dvec3(0))
                continue;
            const glm::dvec3 here = m_state.actors[id].walker.footing();
            m_bodies.forEachNear(here, 3 * walker.radius, [&](EntityId other, const glm::dvec3& position) {
                const glm::dvec3 offset = position - here;
                if (m_bodies[other].flies && other != walker.quarry &&
                    m_bodies.areLevel(walker, m_bodies[other], offset.y) &&
                    glm::dot(offset, walker.direction) > 0 &&
                    glm::length(glm::cross(flattened(offset), walker.direction)) <
                        1.05 * (walker.radius + m_bodies[other].radius))
                    askForWay(other, here, walker.direction, 0);
            });
        }
    }

    void takeTurn(EntityId id)
    {
        Actor& actor = m_state.actors[id];
        m_hasMoved[id] = true;
        actor.wantedVelocity = glm::dvec3(0);
        const EntityId awaited = std::exchange(actor.crowd.waitsFor, nobody);
        const bool isThere = actor.ownPath().points().size() == 1 && !actor.order.awaitsSearch;
        if (!m_bodies[id].isSolid && !actor.ownPath().exists())
            fall(id);
        else if (actor.control.steering)
            swerve(id, *actor.control.steering, paced(id, HUGE_VAL), 0, airspaceOf(id));
        else if (actor.ownPath().exists() && (m_bodies[id].stride > 0 || isThere))
            followPath(id, awaited);
        else
            actor.crowd.ticksHeldUp = 0;
    }

    void fall(EntityId id)
    {
        constexpr double speed = 10;
        const glm::dvec3 here = m_state.actors[id].walker.footing();
        const Ray down{here + glm::dvec3(0, 1e-3, 0), {0, -speed / m_loaded.tickRate, 0}};
        const auto ground = firstBlockIn(m_loaded, *m_state.scenery, down, &Prop::blocksMovement);
        if (here.y > m_loaded.level->scale.toUnits(m_state.scenery->voxels.bounds()).min.y)
            flyTo(id, {here.x, std::min(here.y, down.at(ground ? ground->distance : 1).y), here.z});
    }

    /// An agent with an acceleration gathers speed, and brakes for the end of its way.
    [[nodiscard]] double paced(EntityId id, double left) const
    {
        const auto& acceleration = m_loaded.roles[id].agent.acceleration;
        if (!acceleration)
            return m_bodies[id].stride;
        const double gain = *acceleration / (m_loaded.tickRate * m_loaded.tickRate);
        return std::min({m_bodies[id].stride,
                         glm::length(m_state.actors[id].walker.velocity()) / m_loaded.tickRate + gain,
                         std::sqrt(2 * gain * left)});
    }

    /// For one that has left its line. False if it has had to plan again.
    bool regainPath(EntityId id, EntityId awaited)
    {
        Actor& actor = m_state.actors[id];
        FollowedPath& path = actor.ownPath();
        const glm::dvec3 here = actor.walker.footing();
        while (path.ahead().size() > 1 && spaceOf(id).canFly(here, path.ahead()[1]))
            path.aimAt(path.target() + 1, false);
        if (spaceOf(id).canFly(here, path.ahead().front())) {
            path.aimAt(path.target(), true);
            return true;
        }
        if (awaited == nobody || actor.crowd.post || !actor.order.plannedGoal) {
            actor.needsFooting = true;
            return false;
        }
        // A new plan round the same body is no gain.
        const double leastLeft = actor.crowd.leastLeft;
        turnOf(id).plan(actor.order.goal);
        actor.crowd.leastLeft = leastLeft;
        watchHeadway(id, HUGE_VAL, awaited);
        return false;
    }

    void followPath(EntityId id, EntityId awaited)
    {
        Actor& actor = m_state.actors[id];
        FollowedPath& path = actor.ownPath();
        if (!path.isOnLine() && !regainPath(id, awaited))
            return;
        const glm::dvec3 here = actor.walker.footing();
        const double left = actor.walker.lengthLeftOn(path);
        const double distance = paced(id, m_bodies[id].quarry == nobody ? left : HUGE_VAL);
        const Walker::Stride stride = actor.walker.strideAlong(path, distance);
        const glm::dvec3 step = stride.point - here;
        const double length = glm::length(step);
        const glm::dvec3 ahead = length > 1e-9 ? step / length : glm::dvec3(0);
        const double look =
            std::max(length, std::min(lookAheadOf(id), glm::distance(here, path.points()[stride.target])));
        actor.wantedVelocity = step * m_loaded.tickRate;
        if (!actor.crowd.post)
            actor.walker.lookAlong(ahead);

        const Airspace airspace = airspaceOf(id);
        const EntityId met = length > 1e-9 ? airspace.firstMet(ahead * look, m_bodies[id].quarry) : nobody;
        const bool isGoalFilled = met != nobody && left <= look + 1e-9 && !hasErrand(met);
        const bool hasSwerved = met != nobody && !isGoalFilled && swerve(id, ahead, distance, look, airspace);
        if (met != nobody && !hasSwerved && !isGoalFilled)
            askForWay(met, here, ahead, 0);
        const EntityId blocker = hasSwerved || length <= 1e-9 ? nobody : airspaceOf(id).firstMet(step);
        if (!hasSwerved && blocker == nobody) {
            for (std::size_t passed = path.target(); passed < stride.target; ++passed)
                flyTo(id, path.points()[passed]);
            flyTo(id, stride.point);
            path.aimAt(stride.target, true);
        }
        // One who fills its goal, or whom it is after, is as far as it can get.
        if (blocker != nobody ? isGoalFilled || blocker == m_bodies[id].quarry
                              : !hasSwerved && stride.hasStopped)
            finishActivePath(actor);
        else
            watchHeadway(id, left, blocker != nobody ? blocker : met != nobody ? met : awaited);
    }

    /// False if there is no free way round.
    bool swerve(EntityId id, const glm::dvec3& ahead, double distance, double look, const Airspace& airspace)
    {
        Actor& actor = m_state.actors[id];
        const glm::dvec3 here = actor.walker.footing();
        for (const glm::dvec3& direction : directionsRound(ahead)) {
            if (actor.control.steering && (std::abs(direction.y) > 1e-9 || glm::dot(direction, ahead) < 0.1))
                continue;
            const glm::dvec3 far = direction * std::max(look, distance);
            if (airspace.firstMet(far) == nobody &&
                spaceOf(id).canFly(here, here + direction * std::max(look / 2, distance))) {
                flyTo(id, here + direction *
                                     (distance * (actor.control.steering ? glm::dot(direction, ahead) : 1)));
                if (actor.ownPath().exists())
                    actor.ownPath().stray();
                return true;
            }
        }
        return false;
    }

    /// A flyer that has yet to move on this tick leaves the asker's line, or else goes ahead of it.
    void askForWay(EntityId id, const glm::dvec3& asker, const glm::dvec3& ahead, int depth)
    {
        constexpr int longestChain = 16;
        Actor& actor = m_state.actors[id];
        if (!m_bodies[id].flies || m_hasMoved[id] || id == m_state.player || actor.control.steering ||
            depth > longestChain)
            return;
        m_hasMoved[id] = true;
        const glm::dvec3 here = actor.walker.footing();
        const double distance = std::max(usualStrideOf(id), m_bodies[id].stride);
        const double room = 3 * m_bodies[id].radius;
        std::vector<std::pair<double, glm::dvec3>> ways;
        for (const glm::dvec3& direction : directionsRound(ahead)) {
            const glm::dvec3 offset = here + direction * room - asker;
            if (spaceOf(id).canFly(here, here + direction * distance))
                ways.emplace_back(spaceOf(id).canFly(here, here + direction * room)
                                      ? room + glm::length(glm::cross(offset, ahead))
                                      : glm::dot(direction, ahead) * room,
                                  direction);
        }
        std::ranges::stable_sort(ways, std::greater(), &std::pair<double, glm::dvec3>::first);
        for (const auto& [merit, direction] : ways) {
            if (const EntityId next = airspaceOf(id).firstMet(direction * distance); next != nobody)
                askForWay(next, here, direction, depth + 1);
            if (airspaceOf(id).firstMet(direction * distance) != nobody)
                continue;
            if (!hasErrand(id) && !actor.crowd.post)
                actor.crowd.post = here;
            actor.crowd.wayBack = {};
            if (actor.ownPath().exists())
                actor.ownPath().stray();
            actor.crowd.leastLeft = HUGE_VAL;
            flyTo(id, here + direction * distance);
            return;
        }
    }

    /// After a second with no gain it lets a flyer who is going somewhere go first, or plans round anybody
    /// else.
    void watchHeadway(EntityId id, double left, EntityId hinderer)
    {
        Actor& actor = m_state.actors[id];
        CrowdState& crowd = actor.crowd;
        if ((std::isfinite(left) && crowd.hasGained(left, m_bodies[id].stride / 2, m_state.tick)) ||
            hinderer == nobody) {
            crowd.ticksHeldUp = 0;
            return;
        }
        crowd.waitsFor = hinderer;
        crowd.ticksHeldUp = std::min(crowd.ticksHeldUp, 1 << 28) + 1;
        if (crowd.ticksHeldUp % std::max(1, m_loaded.ticksIn(1)) != 0 || m_state.actors[hinderer].crowd.yield)
            return;
        if (hasErrand(hinderer))
            crowd.since = m_state.tick;
        else if (crowd.post)
            finishActivePath(actor);
        else if (actor.order.plannedGoal)
            turnOf(id).planRound(std::span(&hinderer, 1));
    }

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    const Bodies& m_bodies;
    Happenings* m_happenings;
    std::vector<bool> m_hasMoved;
    double m_longestStride = 0;
};

} // namespace

void moveFlyers(const LoadedLevel& loaded, WorldState& state, const Bodies& bodies, Happenings* happenings)
{
    Flock(loaded, state, bodies, happenings).move();
}

} // namespace waywright
