#include "core/simulation/crowd/right_of_way.h"

#include "core/level/places.h"
#include "core/simulation/crowd/refuge.h"
#include "core/simulation/crowd/stepping.h"
#include "core/simulation/crowd/take_offs.h"
#include "core/simulation/crowd/throngs.h"
#include "core/simulation/turn.h"

namespace waywright {

namespace {

class WayClearer {
public:
    WayClearer(const LoadedLevel& loaded, WorldState& state, Bodies& bodies, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_bodies(bodies), m_happenings(happenings)
    {
    }

    void clearWayOf(EntityId id)
    {
        constexpr double radiiCleared = 3;
        constexpr double secondsToJoinThrong = 2;
        const CrowdBody& body = m_bodies[id];
        if (body.kind != CrowdBody::Kind::Walking)
            return;
        Actor& actor = m_state.actors[id];
        const Claim claim(m_bodies, id, actor.walker, actor.activePath(), radiiCleared * body.radius);
        // It can brush past one who stands still, but two who both move need some room to spare.
        std::vector<EntityId> blockers =
            body.isHeldUp ? claim.bodiesWithin(1, 1.05) : claim.bodiesWithin(0.95, 0.95);
        if (blockers.empty())
            return;
        if (body.isHeldUp)
            actor.crowd.waitsFor = blockers.front();
        if (!actor.crowd.yield && isGoalThronged(m_state, m_bodies, id)) {
            if (!body.isHeldUp)
                return;
            finishActivePath(actor);
            m_bodies.update(id);
            return;
        }
        // It walks up to those who fill its goal, and does not drive them out.
        if (const auto isSettled =
                [&](EntityId other) {
                    return hasSettled(m_state, m_bodies, other) &&
                           m_bodies[other].kind == CrowdBody::Kind::Resting;
                };
            !actor.crowd.yield && actor.crowd.ticksHeldUp < m_loaded.ticksIn(secondsToJoinThrong) &&
            std::ranges::any_of(blockers, isSettled) &&
            isGoalThronged(m_state, m_bodies, id, radiiCleared * body.radius))
            std::erase_if(blockers, isSettled);
        if (const auto fixed =
                std::ranges::find_if(blockers, [&](EntityId other) { return willNotMove(other, id); });
            fixed != blockers.end()) {
            goRoundIfPatienceEnds(id, *fixed);
            return;
        }
        if (std::ranges::any_of(blockers, [&](EntityId other) { return hasToWaitFor(other, id); }))
            return;
        for (const EntityId other : blockers) {
            if (m_bodies[id].kind == CrowdBody::Kind::Walking &&
                !m_bodies[other].precedence.goesBefore(body.precedence))
                getPast(id, other);
        }
    }

    /// One who is not going anywhere makes way for a flyer as for a walker.
    void clearWayOfFlyer(EntityId id)
    {
        if (const EntityId other = crowdOf(id).waitsFor; other != nobody && other != m_bodies[id].quarry &&
                                                         m_bodies[other].kind == CrowdBody::Kind::Resting &&
                                                         m_state.actors[id].ownPath().exists())
            askForRoom(id, other);
    }

private:
    [[nodiscard]] CrowdState& crowdOf(EntityId id) const { return m_state.actors[id].crowd; }
    [[nodiscard]] double widthOf(EntityId one, EntityId other) const
    {
        return m_bodies[one].radius + m_bodies[other].radius;
    }

    [[nodiscard]] bool willNotMove(EntityId other, EntityId id) const
    {
        const CrowdBody& body = m_bodies[other];
        return body.kind == CrowdBody::Kind::Fixed || body.kind == CrowdBody::Kind::Driven ||
               (other == m_bodies[id].quarry && !body.moves() && !crowdOf(id).yield);
    }

    [[nodiscard]] bool hasToWaitFor(EntityId other, EntityId id) const
    {
        const Precedence& theirs = m_bodies[other].precedence;
        return m_bodies[other].kind == CrowdBody::Kind::Leaping ||
               (theirs.goesBefore(m_bodies[id].precedence) && !theirs.isOfErrandOf(m_bodies[id].precedence));
    }

    void getPast(EntityId id, EntityId other)
    {
        const CrowdBody& theirs = m_bodies[other];
        // One who is going the same way only has to get on.
        const bool isLeaving = glm::dot(theirs.direction, theirs.position - m_bodies[id].position) > 0 &&
                               glm::dot(theirs.direction, m_bodies[id].direction) >= 0;
        if (theirs.kind == CrowdBody::Kind::Walking &&
            (isLeaving || meetsOnLink(m_state.actors[id], m_state.actors[other], widthOf(id, other)))) {
            constexpr double secondsLent = 2;
            crowdOf(other).borrowed = m_bodies[id].precedence.passedOn();
            crowdOf(other).borrowedUntil = m_state.tick + m_loaded.ticksIn(secondsLent);
            m_bodies.update(other);
        } else if (m_work < nodesATick + 2 * m_bodies.solidCount()) {
            askForRoom(id, other);
        }
    }

    /// `id`, and each whom the one before makes way for.
    [[nodiscard]] std::vector<EntityId> chainOf(EntityId id) const
    {
        constexpr std::size_t longestChain = 6;
        std::vector chain{id};
        while (chain.size() < longestChain && crowdOf(chain.back()).isMakingWay() &&
               std::ranges::count(chain, crowdOf(chain.back()).yield->asker) == 0)
            chain.push_back(crowdOf(chain.back()).yield->asker);
        return chain;
    }

    void askForRoom(EntityId id, EntityId other)
    {
        constexpr double widthsClaimed = 16;
        const CrowdState& crowd = crowdOf(id);
        const EntityId leader = crowd.yield ? crowd.yield->leader : id;
        std::vector<EntityId> chain = chainOf(id);
        const auto own = std::ranges::find(chain, other);
        const bool backsOut = own != chain.end() || other == leader;
        if (backsOut && (!m_bodies[id].isHeldUp || (crowd.yield->backsOut && crowd.yield->asker == other)))
            return;
        chain.erase(own, chain.end());
        Actor& yielder = m_state.actors[other];
        const auto start = m_bodies.surfaceOf(other).locate(yielder.walker.footingOnSurface());

        // The lattice lies another way each time, so that what failed once is not tried again.
        const auto heading = static_cast<double>(
            (m_loaded.roles[other].lot + static_cast<std::uint64_t>(m_state.tick) * 37) % 90);
        RefugeQuery query{.id = other,
                          .start = start.value_or(SurfacePoint()),
                          .axes = axesAt(*m_loaded.level, yielder.walker.footing(), heading),
                          .precedence = m_bodies[id].precedence.passedOn(),
                          .askers = chain,
                          .mayPassAskers = !backsOut,
                          .tether = yielder.order.tether};
        const double length = widthsClaimed * widthOf(id, other);
        const Actor& leading = m_state.actors[leader];
        const bool clearsLeadersWay = other != leader && leading.ownPath().exists();
        if (clearsLeadersWay)
            query.claims.emplace_back(m_bodies, leader, leading.walker, leading.ownPath(), length);
        for (const EntityId asker : chain) {
            if (const Actor& actor = m_state.actors[asker]; actor.crowd.isMakingWay())
                query.claims.emplace_back(m_bodies, asker, actor.walker, actor.activePath(), length);
        }
        if (backsOut && other == leader) {
            query.closedGoal = query.claims.front().end();
        } else if (leader == id) {
            const glm::dvec3 destination = yielder.ownPath().exists()
                                               ? yielder.ownPath().points().back()
                                               : yielder.crowd.post.value_or(yielder.walker.footing());
            if (query.claims.front().gapTo(m_bodies[other], destination).widths < 1)
                query.closedGoal = query.claims.front().end();
        }
        Refuge refuge = start ? search(query) : Refuge();
        if (refuge.way.empty()) {
            takeRefusal(backsOut && other == leader ? other : id, backsOut && other == leader ? id : other);
            return;
        }

        CrowdState::Yield yield{.asker = id, .leader = leader, .beganAt = m_state.tick, .backsOut = backsOut};
        const Walker& walker = yielder.walker;
        double distance = 0;
        if (clearsLeadersWay) {
            const double along = query.claims.front().gapTo(m_bodies[other], refuge.way.back()).along;
            distance = along + widthOf(leader, other) / 2;
            yield.passedAt = leading.walker.lengthLeftOn(leading.ownPath()) - distance;
        }
        yield.detour = FollowedPath(std::move(refuge.way), {}, FollowedPath::Lines::Sketched);
        // Long enough for a slow walk there, and for the leader's way out and in again.
        distance += 3 * walker.lengthLeftOn(yield.detour);
        constexpr double leastSeconds = 3;
        constexpr double mostSeconds = 600;
        const double slowest =
            std::min(m_loaded.roles[other].agent.speed, m_bodies[id].stride * m_loaded.tickRate);
        yield.endsAt =
            m_state.tick + m_loaded.ticksIn(std::fmin(leastSeconds + 2 * distance / slowest, mostSeconds));
        beginYield(other, std::move(yield), query.precedence);
        if (leader == id && !crowd.yield)
            countAsk(id);
    }

    Refuge search(RefugeQuery& query)
    {
        Refuge refuge = findRefuge(m_bodies, query);
        m_work += refuge.work;
        if (refuge.way.empty() &&
            (std::exchange(query.closedGoal, std::nullopt) || std::exchange(query.tether, std::nullopt)))
            return search(query);
        return refuge;
    }

    void beginYield(EntityId id, CrowdState::Yield yield, const Precedence& precedence)
    {
        Actor& actor = m_state.actors[id];
        if (actor.walker.status() != Walker::Status::Walking && !actor.crowd.post)
            actor.crowd.post = actor.walker.footing();
        actor.stopYielding();
        actor.crowd.yield = std::move(yield);
        actor.crowd.borrowed = precedence;
        m_bodies.update(id);
    }

    /// One who keeps asking and gets no nearer lets the others go first, which shakes up whatever has gone
    /// wrong.
    void countAsk(EntityId id)
    {
        constexpr double secondsInVain = 12;
        constexpr int leastAsks = 6;
        const Actor& actor = m_state.actors[id];
        CrowdState& crowd = crowdOf(id);
        if (crowd.hasGained(actor.walker.lengthLeftOn(actor.ownPath()), m_bodies[id].radius, m_state.tick) ||
            ++crowd.asksInVain < leastAsks ||
            m_state.tick < crowd.leastLeftAt + m_loaded.ticksIn(secondsInVain))
            return;
        crowd.since = m_state.tick + 1;
        crowd.leastLeft = HUGE_VAL;
    }

    /// `other` has nowhere to go.
    void takeRefusal(EntityId id, EntityId other)
    {
        constexpr int mostRefusals = 8;
        if (crowdOf(other).yield && crowdOf(other).yield->leader == id) {
            m_state.actors[other].stopYielding();
            m_bodies.update(other);
        }
        if (++crowdOf(id).refusals < mostRefusals)
            return;
        crowdOf(id).refusals = 0;
        goRound(id, {other});
    }

    void goRoundIfPatienceEnds(EntityId id, EntityId fixed)
    {
        // A flyer mostly gets out of the way.
        const double secondsOfPatience = m_bodies[fixed].flies ? 4 : 0.5;
        constexpr double widthsLookedRound = 12;
        constexpr std::size_t mostBlockers = 64;
        if (crowdOf(id).ticksHeldUp < m_loaded.ticksIn(secondsOfPatience))
            return;
        // Its neighbours too, or a row of them would be found one at a time.
        std::vector<EntityId> blockers;
        m_bodies.forEachNear(m_bodies[fixed].position, widthsLookedRound * widthOf(id, fixed),
                             [&](EntityId other, const glm::dvec3&) {
                                 if (other != fixed && other != m_bodies[id].quarry &&
                                     m_bodies[other].kind == CrowdBody::Kind::Fixed)
                                     blockers.push_back(other);
                             });
        std::ranges::sort(blockers, {}, [&](EntityId other) {
            return std::pair(glm::distance(m_bodies[other].position, m_bodies[fixed].position), other);
        });
        blockers.resize(std::min(blockers.size(), mostBlockers));
        blockers.push_back(fixed);
        goRound(id, blockers);
    }

    void goRound(EntityId id, const std::vector<EntityId>& blockers)
    {
        Actor& actor = m_state.actors[id];
        const bool wasYielding = actor.crowd.yield.has_value();
        actor.stopYielding();
        if (!wasYielding) {
            actor.crowd.post.reset();
            actor.crowd.wayBack = {};
            if (actor.order.plannedGoal)
                Turn(m_loaded, m_state, id, m_happenings).planRound(blockers);
        }
        m_bodies.update(id);
    }

    static constexpr int nodesATick = 1500;

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Bodies& m_bodies;
    Happenings* m_happenings;
    int m_work = 0;
};

} // namespace

void clearWays(const LoadedLevel& loaded, WorldState& state, Bodies& bodies, Happenings* happenings)
{
    constexpr double secondsBetweenAsks = 0.13;
    const auto interval = static_cast<std::uint64_t>(std::max(1, loaded.ticksIn(secondsBetweenAsks)));
    std::vector<EntityId> askers;
    for (EntityId id = 0; id < bodies.count(); ++id) {
        const CrowdBody& body = bodies[id];
        const bool needsRoom = body.flies ? state.actors[id].crowd.ticksHeldUp > loaded.ticksIn(0.25)
                                          : body.kind == CrowdBody::Kind::Walking && body.needsRoom;
        if (body.isSolid && needsRoom &&
            (static_cast<std::uint64_t>(state.tick) + loaded.roles[id].lot) %
                    (body.precedence.depth > 0 ? (interval + 1) / 2 : interval) ==
                0)
            askers.push_back(id);
    }
    std::ranges::stable_sort(askers, [&](EntityId one, EntityId other) {
        return bodies[one].precedence.goesBefore(bodies[other].precedence);
    });
    WayClearer clearer(loaded, state, bodies, happenings);
    for (const EntityId id : askers) {
        if (bodies[id].flies)
            clearer.clearWayOfFlyer(id);
        else
            clearer.clearWayOf(id);
    }
}

} // namespace waywright
