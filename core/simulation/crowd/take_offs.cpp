#include "core/simulation/crowd/take_offs.h"

#include "core/simulation/crowd/claim.h"
#include "core/simulation/crowd/stepping.h"

namespace waywright {

namespace {

struct TakeOff {
    Leap leap;
    Walker::Stride runUp;
    double distance = 0; ///< Of the run-up.
};

/// The leap that a walk of `reach` brings it to.
std::optional<TakeOff> takeOffWithin(const Actor& actor, double reach)
{
    const FollowedPath& path = actor.activePath();
    if (!path.hasCrossings() || actor.walker.isInMidLeap())
        return std::nullopt;
    const Walker::Stride stride = actor.walker.strideAlong(path, reach);
    const auto kind = stride.hasStopped ? path.leapTo(stride.target + 1) : std::nullopt;
    if (!kind)
        return std::nullopt;
    return TakeOff{{stride.point, path.points()[stride.target + 1], *kind}, stride, reach - stride.spare};
}

class TakeOffs {
public:
    TakeOffs(const LoadedLevel& loaded, WorldState& state, Bodies& bodies)
        : m_loaded(loaded), m_state(state), m_bodies(bodies)
    {
    }

    [[nodiscard]] std::optional<TakeOff> takeOffOf(EntityId id) const
    {
        const Actor& actor = m_state.actors[id];
        const CrowdBody& body = m_bodies[id];
        if (body.kind == CrowdBody::Kind::Walking && actor.activePath().isOnLine())
            return takeOffWithin(actor, body.stride);
        if (body.kind != CrowdBody::Kind::Driven || !actor.crowd.isDeflected)
            return std::nullopt;
        const WalkSurface& surface = m_bodies.surfaceOf(id);
        const auto here = surface.locate(actor.walker.footingOnSurface());
        const auto landing = here ? surface.landingAhead(*here, *actor.control.steering) : std::nullopt;
        return landing ? std::optional(TakeOff{{here->point, *landing, NavLink::Kind::Ledge}}) : std::nullopt;
    }

    void tryToBegin(EntityId id)
    {
        const auto takeOff = takeOffOf(id);
        if (!takeOff)
            return;
        const std::vector<EntityId> inTheWay = bodiesInTheWayOf(id, takeOff->leap);
        if (inTheWay.empty()) {
            begin(id, *takeOff);
            return;
        }
        const EntityId other = inTheWay.front();
        const double width = m_bodies[id].radius + m_bodies[other].radius;
        const auto theirs = takeOffOf(other);
        if (inTheWay.size() == 1 && theirs && meetsOnLink(m_state.actors[id], m_state.actors[other], width) &&
            std::ranges::all_of(bodiesInTheWayOf(other, theirs->leap),
                                [id](EntityId each) { return each == id; })) {
            begin(id, *takeOff);
            begin(other, *theirs);
        }
    }

private:
    [[nodiscard]] std::vector<EntityId> bodiesInTheWayOf(EntityId id, const Leap& leap) const
    {
        constexpr double touching = 1 - 1e-9;
        return m_bodies[id].isSolid
                   ? Claim(m_bodies, id, m_state.actors[id].walker, leap).bodiesWithin(touching, touching)
                   : std::vector<EntityId>();
    }

    void begin(EntityId id, const TakeOff& takeOff)
    {
        Actor& actor = m_state.actors[id];
        if (FollowedPath& path = actor.activePath(); !actor.control.steering) {
            actor.walker.take(takeOff.runUp, path, sweepOf(m_loaded, actor));
            path.aimAt(path.target() + 1, true);
        }
        actor.walker.beginLeap(takeOff.leap, takeOff.distance, sweepOf(m_loaded, actor));
        actor.crowd.headway = 1;
        actor.crowd.ticksHeldUp = 0;
        actor.crowd.isDeflected = false;
        actor.crowd.waitsFor = nobody;
        m_bodies.updateAfterTakeOff(id, takeOff.distance);
    }

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Bodies& m_bodies;
};

} // namespace

bool meetsOnLink(const Actor& actor, const Actor& other, double width)
{
    const auto mine = takeOffWithin(actor, 2 * width);
    const auto theirs = mine ? takeOffWithin(other, 2 * width) : std::nullopt;
    return theirs && mine->leap.kind == theirs->leap.kind && mine->leap.kind != NavLink::Kind::Ledge &&
           glm::distance(mine->leap.to, theirs->leap.from) < width &&
           glm::distance(mine->leap.from, theirs->leap.to) < width;
}

void beginLeaps(const LoadedLevel& loaded, WorldState& state, Bodies& bodies)
{
    TakeOffs takeOffs(loaded, state, bodies);
    std::vector<EntityId> ready;
    for (EntityId id = 0; id < bodies.count(); ++id) {
        if (bodies[id].mayLeap && takeOffs.takeOffOf(id))
            ready.push_back(id);
    }
    std::ranges::stable_sort(ready, [&](EntityId one, EntityId other) {
        return bodies[one].precedence.goesBefore(bodies[other].precedence);
    });
    for (const EntityId id : ready)
        takeOffs.tryToBegin(id);
}

} // namespace waywright
