#include "core/simulation/crowd/stepping.h"

#include "core/simulation/crowd/corner_slip.h"
#include "core/simulation/crowd/surroundings.h"

namespace waywright {

namespace {

constexpr double leastVeer = 0.05;

class Stepper {
public:
    Stepper(const LoadedLevel& loaded, const Bodies& bodies, EntityId id, Actor& actor)
        : m_loaded(loaded), m_bodies(bodies), m_id(id), m_body(bodies[id]), m_agent(loaded.roles[id].agent),
          m_actor(actor), m_walker(actor.walker), m_crowd(actor.crowd), m_sweep(sweepOf(loaded, actor))
    {
    }

    void step()
    {
        const glm::dvec3 before = m_walker.steeredPose().position;
        const bool wasLeaping = m_walker.isInMidLeap();
        const double distance = wasLeaping ? m_walker.leapOn(m_body.stride, m_sweep) : m_body.stride;
        if (!wasLeaping || !m_walker.isInMidLeap()) {
            if (m_actor.control.steering)
                drive(distance);
            else if (m_actor.activePath().exists())
                walk(m_actor.activePath(), distance);
        }
        m_walker.setVelocity(m_walker.alongGround(m_walker.steeredPose().position - before) *
                             m_loaded.tickRate);
        if (wasLeaping)
            m_actor.wantedVelocity = m_walker.velocity();
        m_walker.turn(m_loaded.roles[m_id].cosineOfTurn, m_passingFacing);
    }

private:
    struct Scratch {
        Surroundings surroundings;
        std::vector<SurfacePoint> passed;
    };

    static Scratch& scratch()
    {
        thread_local Scratch kept;
        return kept;
    }

    [[nodiscard]] const WalkSurface& surface() const { return m_bodies.surfaceOf(m_id); }

    [[nodiscard]] glm::dvec3 offsetTo(const glm::dvec3& point) const
    {
        return m_walker.alongGround(point - m_walker.footing());
    }

    [[nodiscard]] double eased(double value, double toward, double seconds) const
    {
        return value + (toward - value) * std::min(1.0, 1 / (seconds * m_loaded.tickRate));
    }

    /// An agent with an acceleration gathers speed along its facing, and brakes for the end of its walk.
    [[nodiscard]] double paced(double distance, const glm::dvec3& direction, const FollowedPath* path) const
    {
        if (!m_agent.acceleration)
            return distance;
        const double gain = *m_agent.acceleration / (m_loaded.tickRate * m_loaded.tickRate);
        const double present = std::max(0.0, glm::dot(m_body.lastStep, direction));
        double most = distance * std::max(0.0, glm::dot(m_walker.steeredPose().facing, direction));
        if (path != nullptr && m_body.quarry == nobody)
            most = std::min(most,
                            std::sqrt(2 * gain * m_walker.lengthLeftOn(*path, distance * distance / gain)));
        return std::min(most, present + gain);
    }

    void drive(double distance)
    {
        const glm::dvec3 direction = *m_actor.control.steering;
        const glm::dvec3 wanted = direction * paced(distance, direction, nullptr);
        m_actor.wantedVelocity = wanted * m_loaded.tickRate;
        auto here = surface().locate(m_walker.footingOnSurface());
        here = here ? here : surface().nearestTo(m_walker.footing());
        if (!here)
            return;
        Surroundings& surroundings = scratch().surroundings;
        const auto aside = slipRoundCorner(surface(), *here, direction, m_walker.up(), m_body.radius);
        surroundings.look(m_bodies, m_id, m_walker, aside ? *aside * glm::length(wanted) : wanted, 0);
        glide(*here, glm::length(wanted), direction);
        m_crowd.isDeflected = surroundings.hasMetWall();
    }

    void glide(const SurfacePoint& here, double distance, const glm::dvec3& direction)
    {
        Scratch& kept = scratch();
        const SurfacePoint end = kept.surroundings.bestStep(surface(), here, distance, kept.passed);
        const double mostSink = 2 * m_body.stride;
        for (std::size_t part = 0; part + 1 < kept.passed.size(); ++part)
            m_walker.glideTo(kept.passed[part], 0, mostSink, m_sweep);
        const bool hasAdvanced = glm::dot(end.point - here.point, direction) > distance / 2;
        m_walker.glideTo(end, hasAdvanced ? surface().riseAhead(end, direction) : 0, mostSink, m_sweep);
    }

    /// A chaser on the last stretch makes straight for where its quarry is now.
    [[nodiscard]] std::optional<glm::dvec3> quarryInReach(const FollowedPath& path) const
    {
        constexpr double radiiOfLastStretch = 8;
        if (m_body.quarry == nobody || &path != &m_walker.path() || m_actor.order.aim != MoveOrder::Aim::Goal)
            return std::nullopt;
        const CrowdBody& quarry = m_bodies[m_body.quarry];
        const double near = radiiOfLastStretch * m_body.radius;
        if (!quarry.moves() || quarry.kind == CrowdBody::Kind::Leaping ||
            (path.ahead().size() > (path.target() == 0 ? 2U : 1U) &&
             m_walker.lengthLeftOn(path, near) >= near))
            return std::nullopt;
        const auto here = surface().locate(m_walker.footingOnSurface());
        return here && surface().isClear(*here, quarry.position) ? std::optional(quarry.position)
                                                                 : std::nullopt;
    }

    /// Shortest paths both ways run through the same corners. Streams that each bear right form two lanes
    /// there.
    [[nodiscard]] std::optional<glm::dvec3> veeredDirection(const FollowedPath& path) const
    {
        const double room = 5 * m_body.radius;
        if (m_crowd.veer < leastVeer || m_crowd.yield || m_crowd.isGoingInCircles ||
            m_body.direction == glm::dvec3(0) || m_walker.strideAlong(path, 2 * room).hasStopped)
            return std::nullopt;
        const glm::dvec3 right = glm::cross(m_body.direction, m_walker.up());
        const glm::dvec3 direction = glm::normalize(m_body.direction + right * (2 * m_crowd.veer));
        const auto here = surface().locate(m_walker.footingOnSurface());
        return here && surface().isClear(*here, here->point + (direction + right) * (room / 2))
                   ? std::optional(direction)
                   : std::nullopt;
    }

    /// Not everybody can pass through a corner itself.
    void cutCorners(FollowedPath& path, const SurfacePoint& here) const
    {
        constexpr int mostSkipped = 4;
        const double near = (path.isSketched() ? 1 : 4) * m_body.radius + m_body.stride;
        for (int skipped = 0; skipped < mostSkipped && !path.stopsAt(path.target()); ++skipped) {
            const std::span<const glm::dvec3> ahead = path.ahead();
            const glm::dvec3 offset = offsetTo(ahead[0]);
            const bool isPassed = !path.isSketched() && glm::dot(offset, ahead[1] - ahead[0]) < 0;
            const double reach = (isPassed              ? 2 * near
                                  : m_crowd.isDeflected ? near
                                                        : 0) *
                                 (m_crowd.veer > leastVeer ? 4 : 1);
            if (glm::length(offset) > reach || !surface().isClear(here, ahead[1]))
                return;
            path.aimAt(path.target() + 1, false);
        }
    }

    /// For one who has been pushed to where a wall stands between it and its target.
    void findWayBackTo(FollowedPath& path, const SurfacePoint& here) const
    {
        const std::size_t target = path.target();
        const std::span<const glm::dvec3> points = path.points();
        if (target > 1 && !path.leapTo(target) && !path.isSketched() && !m_crowd.isGoingInCircles) {
            if (const double back = glm::length(offsetTo(points[target - 1]));
                back < 4 * m_body.radius && back > surface().tolerance() &&
                surface().isClear(here, points[target - 1])) {
                path.aimAt(target - 1, false);
                return;
            }
        }
        // It may have been pushed on past several points.
        std::size_t index = target;
        for (double left = path.isSketched() ? 0 : 2 * glm::length(offsetTo(points[target]));
             left > 0 && !path.stopsAt(index); ++index)
            left -= glm::distance(points[index], points[index + 1]);
        PathResult way =
            m_bodies.navigatorOf(m_id).findPath({here.point, points[index], {Algorithm::AnyAngle}});
        if (way.found && (way.crossings.empty() || !path.isSketched()))
            path.rejoinBy(std::move(way), index);
        else
            m_actor.needsFooting = true;
    }

    /// As many ticks ahead as it will keep to this course.
    [[nodiscard]] double horizonOn(const FollowedPath& path, const glm::dvec3& direction,
                                   const Walker::Stride& far) const
    {
        constexpr double leastSeconds = 0.25;
        if (m_body.isHeldUp || m_crowd.yield || m_crowd.isGoingInCircles)
            return 0;
        const bool isStraight =
            glm::dot(offsetTo(far.point), direction) > 0.9 * glm::length(offsetTo(far.point));
        const double ticks =
            glm::length(offsetTo(isStraight ? far.point : path.ahead().front())) / m_body.stride;
        return std::max(std::min(ticks, m_loaded.tickRate),
                        far.hasStopped && isStraight ? 1 : leastSeconds * m_loaded.tickRate);
    }

    void walk(FollowedPath& path, double distance)
    {
        // Looking a little ahead keeps the gaze steady along a staircase of straight and diagonal moves.
        constexpr double radiiLookedAhead = 6;
        constexpr double secondsToVeer = 0.5;
        const glm::dvec3 start = m_walker.footing();
        std::optional<SurfacePoint> here;
        const auto quarry = quarryInReach(path);
        if (quarry)
            path.aimAt(path.points().size() - 1, false);
        const auto veered = quarry ? std::nullopt : veeredDirection(path);
        if (veered)
            path.stray();
        if (!path.isOnLine()) {
            here = surface().locate(m_walker.footingOnSurface());
            if (!here) {
                m_actor.needsFooting = true;
                return;
            }
            cutCorners(path, *here);
        }
        const Walker::Stride far =
            quarry ? Walker::Stride{*quarry} : m_walker.strideAlong(path, radiiLookedAhead * m_body.radius);
        const glm::dvec3 toTarget = offsetTo(quarry.value_or(path.ahead().front()));
        const double gap = glm::length(toTarget);
        const glm::dvec3 direction =
            veered.value_or(path.isOnLine() || gap == 0 ? m_body.direction : toTarget / gap);
        distance = direction != glm::dvec3(0) ? paced(distance, direction, &path) : distance;
        // A long stride may cut a corner that there is no room for.
        if (m_body.isHeldUp)
            distance = std::min(distance, m_body.radius / 2);

        Walker::Stride stride;
        glm::dvec3 wanted = direction * (veered ? distance : std::min(distance, gap));
        if (path.isOnLine()) {
            stride = m_walker.strideAlong(path, distance);
            wanted = offsetTo(stride.point);
        }
        m_actor.wantedVelocity = direction * (distance * m_loaded.tickRate);
        Surroundings& surroundings = scratch().surroundings;
        surroundings.look(m_bodies, m_id, m_walker, wanted,
                          m_body.stride > 0 ? horizonOn(path, direction, far) : 0);
        if (const auto& tether = m_actor.order.tether;
            tether && !m_crowd.isGoingInCircles &&
            glm::length(offsetTo(tether->home) - toTarget) <= tether->length)
            surroundings.tether(offsetTo(tether->home), tether->length);
        m_crowd.isDeflected = veered || !surroundings.allowsWanted();
        m_crowd.veer = eased(m_crowd.veer, surroundings.counterflow(), secondsToVeer);
        if (path.isOnLine() && !m_crowd.isDeflected) {
            m_walker.take(stride, path, m_sweep);
        } else if (here = here ? here : surface().locate(m_walker.footingOnSurface()); here) {
            path.stray();
            glide(*here, distance, direction);
            stride.hasStopped = !quarry && reachTarget(path, start);
        } else {
            stride.hasStopped = squeezeAlong(path, stride, wanted);
        }

        const glm::dvec3 made = m_walker.alongGround(m_walker.footing() - start);
        const bool isAtEnd = stride.hasStopped && path.ahead().size() == 1;
        if (const double squared = glm::dot(wanted, wanted); squared > 0 || (stride.hasStopped && !isAtEnd))
            keepHeadway(squared > 0 ? glm::dot(made, wanted) / squared : 0, surroundings);
        m_crowd.wantsRoom = surroundings.hasNoWayRound();
        face(direction, made, far);
        if (isAtEnd)
            finishActivePath(m_actor);
    }

    /// Off the surface, as where a wide agent overhangs a ledge, it can only keep to its line or wait.
    bool squeezeAlong(FollowedPath& path, const Walker::Stride& stride, const glm::dvec3& wanted)
    {
        Surroundings& surroundings = scratch().surroundings;
        surroundings.look(m_bodies, m_id, m_walker, wanted, 0);
        if (!surroundings.allowsWanted())
            return false;
        m_walker.take(stride, path, m_sweep);
        return stride.hasStopped;
    }

    /// After a step from `start` that was off the line. True if it is now where its path stops.
    bool reachTarget(FollowedPath& path, const glm::dvec3& start)
    {
        const SurfacePoint here = m_walker.footingOnSurface();
        const glm::dvec3 target = path.ahead().front();
        const glm::dvec3 offset = offsetTo(target);
        const bool isAtTarget = glm::length(offset) <= surface().tolerance();
        Surroundings& surroundings = scratch().surroundings;
        const glm::dvec3 made = m_walker.alongGround(here.point - start);
        const bool isAgainstWall =
            surroundings.hasMetWall() && glm::dot(made, offset) < 0.95 * m_body.stride * glm::length(offset);
        if ((isAtTarget || isAgainstWall) && !surface().isClear(here, target)) {
            findWayBackTo(path, here);
            return false;
        }
        if (!isAtTarget)
            return false;
        const bool stops = path.stopsAt(path.target());
        if (stops && surroundings.touchesNobody(target - start))
            m_walker.glideTo({target, here.polygon}, 0, m_body.height, m_sweep);
        path.aimAt(path.target() + (stops ? 0 : 1), true);
        return stops;
    }

    void keepHeadway(double progress, const Surroundings& surroundings) const
    {
        constexpr double secondsRemembered = 0.2;
        m_crowd.headway = eased(m_crowd.headway, std::clamp(progress, -1.0, 1.0), secondsRemembered);
        m_crowd.ticksHeldUp = m_crowd.headway < leastHeadway ? std::min(m_crowd.ticksHeldUp, 1 << 28) + 1 : 0;
        if (m_crowd.ticksHeldUp == 0)
            m_crowd.waitsFor = nobody;
        else if (const EntityId hinderer = surroundings.hinderer(); hinderer != nobody)
            m_crowd.waitsFor = hinderer;
    }

    void face(const glm::dvec3& direction, const glm::dvec3& made, const Walker::Stride& far)
    {
        // One who only makes way, or goes back, turns to its old facing afterward.
        if (m_crowd.yield || m_crowd.post) {
            if (direction != glm::dvec3(0))
                m_passingFacing = m_walker.carried(direction);
        } else if (m_agent.acceleration || m_body.isHeldUp) {
            m_walker.lookAlong(direction);
        } else {
            m_walker.lookAlong(m_crowd.isDeflected ? made + direction * (m_body.stride / 2)
                                                   : far.point - m_walker.footing());
        }
    }

    const LoadedLevel& m_loaded;
    const Bodies& m_bodies;
    EntityId m_id;
    const CrowdBody& m_body;
    const Agent& m_agent;
    Actor& m_actor;
    Walker& m_walker;
    CrowdState& m_crowd;
    Sweep* m_sweep;
    std::optional<glm::dvec3> m_passingFacing;
};

void rest(const LoadedLevel& loaded, const Role& role, Actor& actor)
{
    Walker& walker = actor.walker;
    if (walker.steeredPose().position != walker.footing())
        walker.glideTo(walker.footingOnSurface(), 0, 2 * role.agent.speed / loaded.tickRate,
                       sweepOf(loaded, actor));
    walker.setVelocity(actor.wantedVelocity = glm::dvec3(0));
    if (!actor.crowd.yield) {
        actor.crowd.headway = 1;
        actor.crowd.waitsFor = nobody;
        walker.turn(role.cosineOfTurn);
    }
    actor.crowd.ticksHeldUp = 0;
    actor.crowd.veer = 0;
}

/// Swerving round one body can lead it into a corner, and its way out of that back to the same body.
void watchForCircles(const LoadedLevel& loaded, const CrowdBody& body, Actor& actor, std::int64_t tick)
{
    constexpr double secondsWithoutGain = 2;
    // A prime, so that it does not keep step with a short circle.
    constexpr std::int64_t ticksBetweenLooks = 7;
    CrowdState& crowd = actor.crowd;
    if (tick % ticksBetweenLooks == 0 && !crowd.yield &&
        (!actor.ownPath().isOnLine() || crowd.isGoingInCircles) && body.kind == CrowdBody::Kind::Walking &&
        !crowd.hasGained(actor.walker.lengthLeftOn(actor.ownPath()), body.radius, tick))
        crowd.isGoingInCircles = tick > crowd.leastLeftAt + loaded.ticksIn(secondsWithoutGain);
}

} // namespace

void finishActivePath(Actor& actor)
{
    CrowdState& crowd = actor.crowd;
    if (crowd.yield) {
        crowd.yield->detour = {};
        return;
    }
    if (!crowd.wayBack.exists())
        actor.walker.halt(Walker::Status::Arrived);
    crowd = {};
}

void takeStep(const LoadedLevel& loaded, const Bodies& bodies, EntityId id, Actor& actor, std::int64_t tick)
{
    if (bodies[id].flies)
        return;
    if (!bodies[id].moves()) {
        rest(loaded, loaded.roles[id], actor);
        return;
    }
    // Its own path will start from wherever this leaves it.
    if (actor.crowd.yield)
        actor.ownPath().stray();
    watchForCircles(loaded, bodies[id], actor, tick);
    Stepper(loaded, bodies, id, actor).step();
}

} // namespace waywright
